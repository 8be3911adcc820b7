#include "shared/map/classic/classic_art.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/classic/classic_folders.h"

#include <stdio.h>

enum { MAX_FILE_BYTES = 16 << 20 };

typedef struct {
    const char *game, *suffix;
} Source;

static bool find_in(Source source, const char *name, char path[PATH_SIZE]) {
    for (int32_t i = CLASSIC_FOLDER_COUNT - 1; i >= 0; i--) {
        char folder[PATH_SIZE];
        if (classic_folder(source.game, i, folder) &&
            snprintf(path, PATH_SIZE, "%s/mapres/%s%s.png", folder, name, source.suffix) <
                PATH_SIZE &&
            path_match_case(path, path, &(Error){""}) && file_change_stamp(path) != 0) {
            return true;
        }
    }
    return false;
}

bool classic_art_read(const DesignImage *image, Bytes *png, Error *error) {
    // Where the two games' art differs, DDNet keeps a copy of Teeworlds' under a suffix.
    static const Source FOR_TEEWORLDS[] = {{"teeworlds", ""}, {"ddnet", "_0.7"}, {"ddnet", ""}};
    static const Source FOR_DDNET[] = {{"ddnet", ""}, {"teeworlds", ""}};
    const bool is_teeworlds = image->kind == DESIGN_IMAGE_TEEWORLDS;
    const Source *sources = is_teeworlds ? FOR_TEEWORLDS : FOR_DDNET;
    const int32_t count = is_teeworlds ? COUNT_OF(FOR_TEEWORLDS) : COUNT_OF(FOR_DDNET);
    char path[PATH_SIZE];
    for (int32_t i = 0; i < count && design_name_is_plain(image->name); i++) {
        if (find_in(sources[i], image->name, path)) {
            return file_read(path, MAX_FILE_BYTES, png, error);
        }
    }
    return FAIL(error, "no installed Teeworlds or DDNet has the image \"%s\"", image->name);
}

// Anyone may have made the map's folder, and what is read is sent to all who join. So neither
// the file nor `mapres` may be a symbolic link.
static bool read_beside_map(const char *name, const char *map_path, FileVisitor visitor,
                            Bytes *png) {
    char folder[PATH_SIZE];
    char root[PATH_SIZE];
    char path[PATH_SIZE];
    char real[PATH_SIZE];
    path_folder(map_path, folder);
    Error error;
    if (!path_resolve(folder, root) ||
        snprintf(path, sizeof path, "%s/mapres/%s.png", text_equal(root, "/") ? "" : root, name) >=
            PATH_SIZE ||
        !path_match_case(path, path, &error)) {
        return false;
    }
    if (visitor.visit != NULL) {
        visitor.visit(path, visitor.context);
    }
    if (!path_resolve(path, real)) {
        return false;
    }
    const bool done =
        text_equal(real, path)
            ? file_read(path, MAX_FILE_BYTES, png, &error)
            : FAIL(&error, "%s is behind a symbolic link: copy it there instead", path);
    if (!done) {
        log_warning("an image is not sent: %s", error.text);
    }
    return done;
}

static bool embed(Design *design, int32_t index, Bytes png) {
    Error error;
    const bool done = design_set_image_file(design, index, png, &error);
    if (!done) {
        log_warning("an image is not sent: mapres/%s.png: %s", design->images.items[index].name,
                    error.text);
    }
    return done;
}

void classic_art_embed(Design *design, const char *map_path, FileVisitor visitor) {
    for (int32_t i = 0; i < design->images.count; i++) {
        const DesignImage *image = &design->images.items[i];
        Bytes png;
        if (!design_image_is_external(image) ||
            (read_beside_map(image->name, map_path, visitor, &png) && embed(design, i, png))) {
            continue;
        }
        if (classic_art_read(image, &png, &(Error){""})) {
            embed(design, i, png);
        }
    }
}
