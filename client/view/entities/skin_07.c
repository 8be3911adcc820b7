#include "client/view/entities/skin_07.h"

#include "client/view/entities/classic_skin_file.h"
#include "client/view/entities/classic_sprites.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <stdio.h>

enum { MAX_PICTURES = 4 * MAX_SKINS };

#define STANDARD "standard"

typedef struct {
    SkinLibrary *library;
    const char *folder;
    char part_folder[PATH_SIZE];
    SkinPart part;
} PictureSearch;

static uint64_t hash_name(const char *name) {
    char folded[PATH_SIZE];
    text_fold_case(folded, sizeof folded, name);
    return hash_bytes(0, folded, strlen(folded));
}

// The one in that folder, or else the last that was listed.
static Picture07 *find_picture(const SkinLibrary *library, SkinPart part, const char *name,
                               uint64_t folder_hash) {
    const uint64_t name_hash = hash_name(name);
    Picture07 *found = NULL;
    for (int32_t i = 0; i < library->pictures.count; i++) {
        Picture07 *picture = &library->pictures.items[i];
        if (picture->name_hash == name_hash && picture->part == part) {
            found = picture;
            if (picture->folder_hash == folder_hash) {
                break;
            }
        }
    }
    return found;
}

static uint64_t hash_folder(const char *folder) {
    return hash_bytes(0, folder, strlen(folder));
}

static void list_picture(const char *file, void *context) {
    const PictureSearch *search = context;
    SkinLibrary *library = search->library;
    if (!path_has_extension(file, ".png") || library->pictures.count == MAX_PICTURES) {
        return;
    }
    char name[PATH_SIZE];
    path_stem(file, name, sizeof name);
    const uint64_t folder_hash = hash_folder(search->folder);
    const Picture07 *known = find_picture(library, search->part, name, folder_hash);
    if (known == NULL || known->folder_hash != folder_hash) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", search->part_folder, file);
        *LIST_ADD(library->pictures) =
            (Picture07){memory_copy_text(path), hash_name(name), folder_hash, .part = search->part};
    }
}

static void list_part_folder(const char *name, void *context) {
    PictureSearch *search = context;
    search->part = strchr(name, '.') == NULL ? skin_07_part_of_folder(name) : PART_COUNT;
    if (search->part != PART_COUNT) {
        snprintf(search->part_folder, PATH_SIZE, "%s/%s", search->folder, name);
        folder_visit(search->part_folder, list_picture, search);
    }
}

void skin_07_list_pictures(SkinLibrary *library, const char *folder) {
    folder_visit(folder, list_part_folder, &(PictureSearch){library, .folder = folder});
}

static bool use_picture(SkinLibrary *library, Picture07 *picture, LoadedSkin *skin, Error *error) {
    if (!part_is_classic(&picture->art)) {
        if (!sprite_sheet_measure(picture->path, &(PixelSize){0}, error)) {
            return false;
        }
        picture->art = classic_sprites_add_07_part(library->sprites, picture->path, picture->part,
                                                   &picture->faces);
    }
    skin->parts[picture->part] = picture->art;
    if (picture->part == PART_EYES) {
        skin->faces = picture->faces;
    }
    return true;
}

bool skin_07_assemble(SkinLibrary *library, const char *path, LoadedSkin *skin, Error *warning,
                      Error *error) {
    Skin07 file;
    if (!skin_07_load(&file, path, error)) {
        return false;
    }
    char folder[PATH_SIZE];
    path_folder(path, folder);
    const uint64_t folder_hash = hash_folder(folder);
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        const char *name = file.pictures[part];
        skin->colours[part] = file.colours[part];
        skin->uses_grey[part] = file.tinted[part];
        if (name[0] == '\0') {
            continue;
        }
        Picture07 *picture = find_picture(library, part, name, folder_hash);
        if (picture == NULL && !text_equal(name, STANDARD)) {
            error_set(warning, "%s: its picture %s/%s.png is missing", path,
                      skin_07_part_name(part), name);
            picture = find_picture(library, part, STANDARD, folder_hash);
        }
        if (picture != NULL && !use_picture(library, picture, skin, error)) {
            return FAIL_IN(error, "%s", path);
        }
    }
    return true;
}
