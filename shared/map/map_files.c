#include "shared/map/map_files.h"

#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

static void visit(const MapFiles *files, const char *path) {
    if (files->visitor.visit != NULL) {
        files->visitor.visit(path, files->visitor.context);
    }
}

bool map_files_init(MapFiles *files, const char *map_path, FileVisitor visitor, Error *error) {
    *files = (MapFiles){.visitor = visitor};
    char given[PATH_SIZE];
    snprintf(given, sizeof given, "%.*s.", (int)(path_file_name(map_path) - map_path), map_path);
    if (!path_resolve(given, files->root)) {
        return FAIL(error, "its folder cannot be read");
    }
    if (!text_equal(files->root, "/")) {
        text_append(files->root, sizeof files->root, "/");
    }
    files->project = tiled_project_find(files->root);
    for (int32_t i = 0; i < files->project->count; i++) {
        visit(files, files->project->files[i].path);
    }
    return true;
}

void map_files_release(MapFiles *files) {
    tiled_project_destroy(files->project);
}

static bool is_with_the_map(const MapFiles *files, const char *path) {
    return path_is_inside(path, files->root) || tiled_project_contains(files->project, path);
}

// A file above the map gets only the images beside it, and one in a general-purpose folder gets
// none: the rest of such a folder may have nothing to do with the map.
static bool check_image(const MapFiles *files, const char *from, const char *path, Error *error) {
    if (is_with_the_map(files, path)) {
        return true;
    }
    char folder[PATH_SIZE];
    char image_folder[PATH_SIZE];
    path_folder(from, folder);
    path_folder(path, image_folder);
    const char *cause = NULL;
    if (!path_is_inside(path, folder)) {
        cause = "it is outside the folder of the file that names it: move it into that folder";
    } else if (folder_is_general_purpose(folder)) {
        cause = "its tileset is in a folder that holds other things too, such as the home folder: "
                "move both into a folder of their own";
    } else if (path_is_inside(files->root, folder) && !text_equal(image_folder, folder)) {
        cause = "its tileset is in a folder above the map: move the image beside the tileset";
    }
    const char *unread = files->project->error.text;
    return cause == NULL ||
           FAIL(error,
                "%s, or keep it and the map in the folders of a Tiled project that is saved above "
                "both (images are sent to everyone who joins)%s%s",
                cause, unread[0] != '\0' ? "; " : "", unread);
}

static bool check_tileset_or_template(const MapFiles *files, const char *path, Error *error) {
    static const char *const EXTENSIONS[] = {".tsx", ".tsj", ".tx", ".tj", ".xml", ".json"};
    for (int32_t i = 0; i < COUNT_OF(EXTENSIONS); i++) {
        if (path_has_extension(path, EXTENSIONS[i])) {
            return true;
        }
    }
    return is_with_the_map(files, path) ||
           FAIL(error, "outside the map's folder, its name must end in .tsx, .tsj, .tx or .tj");
}

static bool is_absolute(const char *reference) {
    const bool has_drive = reference[0] != '\0' && reference[1] == ':';
    return reference[0] == '/' || reference[0] == '\\' || has_drive;
}

// A path is checked before anything else fails, so that the answer never tells what images exist
// where they may not be read.
static bool look_up(const MapFiles *files, MapFileKind kind, const char *from,
                    const char *reference, ResolvedFile *file, Error *error) {
    if (is_absolute(reference) || !path_join(from, reference, file->path)) {
        return FAIL(error, "the path is absolute or too long: copy the file into the map's folder "
                           "and use the copy");
    }
    const bool is_matched = path_match_case(file->path, file->path, error);
    const bool is_allowed = kind == MAP_FILE_IMAGE
                                ? check_image(files, from, file->path, error)
                                : check_tileset_or_template(files, file->path, error);
    if (!is_allowed || !is_matched) {
        return false;
    }
    memcpy(file->location, file->path, sizeof file->location);
    char target[PATH_SIZE];
    file->exists = path_resolve(file->path, target);
    return !file->exists || text_equal(target, file->path) ||
           (kind == MAP_FILE_IMAGE ? check_image(files, from, target, error)
                                   : is_with_the_map(files, target)) ||
           FAIL(error, "a symbolic link leads out of the map's folder and project: put a copy of "
                       "the file in place of the link");
}

const char *reference_file_name(const char *reference) {
    const char *name = path_file_name(reference);
    const char *backslash = strrchr(name, '\\');
    return backslash != NULL ? backslash + 1 : name;
}

// The game's own file of that name, or NULL.
static const char *shipped_name(const char *reference) {
    const char *name = reference_file_name(reference);
    return text_equal_ignoring_case(name, GAME_TILESET_FILE)    ? GAME_TILESET_FILE
           : text_equal_ignoring_case(name, GAME_TILESET_IMAGE) ? GAME_TILESET_IMAGE
                                                                : NULL;
}

bool map_files_find(MapFiles *files, MapFileKind kind, const char *from, const char *reference,
                    ResolvedFile *file, Error *error) {
    if (++files->lookups > MAP_FILES_MAX_LOOKUPS) {
        return FAIL(error, "the map refers to files more than %d times", MAP_FILES_MAX_LOOKUPS);
    }
    const bool is_allowed =
        look_up(files, kind, from[0] != '\0' ? from : files->root, reference, file, error);
    const char *name = shipped_name(reference);
    if (name != NULL && !(is_allowed && file->exists)) {
        file->location[0] = '\0';
        text_append(file->location, sizeof file->location, "%s%s", files->root, name);
        path_of_shipped(file->path, "maps/%s", name);
        file->exists = file_exists(file->path);
    } else if (!is_allowed) {
        return false;
    }
    visit(files, file->path);
    return true;
}
