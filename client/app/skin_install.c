#include "client/app/skin_install.h"

#include "client/view/entities/classic_skin_file.h"
#include "client/view/entities/skin_folder.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

enum { MAX_FOLDER_FILES = 256, MAX_FOLDER_BYTES = 64 << 20 };

#define PART_OF_07 "it belongs to a Teeworlds 0.7 skin. Drop that skin's .json file"

static bool check_picture(const char *path, bool *has_transparency, Error *error) {
    Image image;
    if (!sprite_sheet_load(path, &image, error)) {
        return false;
    }
    for (int32_t i = 0; i < image.width * image.height && !*has_transparency; i++) {
        *has_transparency = image.pixels[i].alpha < 255;
    }
    image_release(&image);
    return true;
}

static bool install_sheet(const char *source, const char *skins, Installed *installed,
                          Error *error) {
    char folder[PATH_SIZE];
    path_folder(source, folder);
    if (skin_07_part_of_folder(path_file_name(folder)) != PART_COUNT) {
        return FAIL(error, PART_OF_07);
    }
    bool has_transparency = false;
    return classic_sheet_check(source, error) && check_picture(source, &has_transparency, error) &&
           (has_transparency ||
            FAIL(error, "it is not a skin sheet: nothing in it is transparent")) &&
           (is_installed_in(source, skins, installed) ||
            file_install(source, skins, installed, error));
}

// A picture that is not beside the file may be one that Teeworlds or another skin has.
static bool list_07_pictures(const char *source, PathList *files, Error *error) {
    Skin07 skin;
    if (!skin_07_load(&skin, source, error)) {
        return false;
    }
    char folder[PATH_SIZE];
    path_folder(source, folder);
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        if (skin.pictures[part][0] == '\0') {
            continue;
        }
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s/%s.png", folder, skin_07_part_name(part),
                 skin.pictures[part]);
        if (!path_match_case(path, path, error)) {
            return false;
        }
        if (file_exists(path)) {
            path_list_add(files, path);
            if (!check_picture(path, &(bool){true}, error)) {
                return false;
            }
        }
    }
    return true;
}

// Each gets a folder of its own, since different skins' pictures may have the same names.
static bool install_07(const char *source, const char *skins, PathList *files, Installed *installed,
                       Error *error) {
    char name[PATH_SIZE];
    path_stem(source, name, sizeof name);
    // Under the name skin.json it would be taken for one of ours.
    const FolderInstall folder = {source, files,
                                  text_equal_ignoring_case(name, "skin") ? "unnamed" : name, "-0.7",
                                  .names_main_file = true};
    return list_07_pictures(source, files, error) &&
           (is_installed_in(source, skins, installed) ||
            folder_install(&folder, skins, installed, error));
}

typedef struct {
    const char *folder;
    bool is_subfolder;
    PathList *files;
    size_t bytes;
} FileSearch;

static void add_skin_file(const char *name, void *context) {
    static const char *const EXTENSIONS[] = {".json", ".svg", ".png", ".ani",
                                             ".eff",  ".txt", ".md"};
    FileSearch *search = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", search->folder, name);
    if (!search->is_subfolder && text_equal_ignoring_case(name, "auras")) {
        FileSearch auras = {path, true, search->files, search->bytes};
        folder_visit(path, add_skin_file, &auras);
        search->bytes = auras.bytes;
    }
    for (int32_t i = 0; i < COUNT_OF(EXTENSIONS) && search->files->count <= MAX_FOLDER_FILES; i++) {
        File *file = path_has_extension(name, EXTENSIONS[i]) ? file_open(path, &(Error){""}) : NULL;
        if (file != NULL) {
            search->bytes += file_size(file);
            path_list_add(search->files, path);
        }
        file_close(file);
    }
}

static const char *first_outside_subfolders(const PathList *files, const char *folder) {
    for (int32_t i = 0; i < files->count; i++) {
        if (path_file_name(files->items[i]) == files->items[i] + strlen(folder) + 1) {
            return files->items[i];
        }
    }
    return NULL;
}

static bool install_folder(const char *source, const char *skins, PathList *files,
                           Installed *installed, Error *error) {
    const char *name = path_file_name(source);
    if (!skin_is_in_folder(source)) {
        return FAIL(error, "%s",
                    skin_07_part_of_folder(name) != PART_COUNT
                        ? PART_OF_07
                        : "the folder has no maps, skins, runs or demos directly in it");
    }
    if (folder_is_general_purpose(source)) {
        return FAIL(error, "a skin's files need a folder of their own, named after the skin");
    }
    FileSearch search = {source, .files = files};
    folder_visit(source, add_skin_file, &search);
    if (!skin_check_folder(source, error)) {
        return false;
    }
    const char *any_file = first_outside_subfolders(files, source);
    if (any_file == NULL || files->count > MAX_FOLDER_FILES || search.bytes > MAX_FOLDER_BYTES) {
        return FAIL(error, "a skin's folder may hold %d files and %d MiB", MAX_FOLDER_FILES,
                    MAX_FOLDER_BYTES >> 20);
    }
    if (is_installed_in(source, skins, installed)) {
        return true;
    }
    // The default skin cannot be replaced, and a name such as "a.png" would be taken for a file's.
    const bool is_reserved =
        text_equal(name, "default") || skin_format_of(name) != SKIN_FORMAT_FOLDER;
    const FolderInstall folder = {any_file, files, name, .suffix = is_reserved ? " (mine)" : ""};
    if (!folder_install(&folder, skins, installed, error)) {
        return false;
    }
    *strrchr(installed->path, '/') = '\0';
    return true;
}

bool skin_install(const char *source, const char *skins, PathList *companions, Installed *installed,
                  Error *error) {
    char folder[PATH_SIZE];
    path_folder(source, folder);
    const bool is_our_json = text_equal_ignoring_case(path_file_name(source), "skin.json") &&
                             !skin_07_load(&(Skin07){0}, source, error);
    PathList files = {0};
    const bool done =
        is_our_json || folder_exists(source)
            ? install_folder(is_our_json ? folder : source, skins, &files, installed, error)
        : skin_format_of(source) == SKIN_FORMAT_07
            ? install_07(source, skins, &files, installed, error)
            : install_sheet(source, skins, installed, error);
    for (int32_t i = 0; i < files.count; i++) {
        path_list_add(companions, files.items[i]);
    }
    path_list_release(&files);
    return done;
}
