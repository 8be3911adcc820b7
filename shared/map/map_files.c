#include "shared/map/map_files.h"

#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

bool map_files_init(MapFiles *folder, const char *map_path, FileVisitor visitor, Error *error) {
    *folder = (MapFiles){.visitor = visitor};
    char given[PATH_SIZE];
    snprintf(given, sizeof given, "%.*s.", (int)(path_file_name(map_path) - map_path), map_path);
    if (!path_resolve(given, folder->root)) {
        return FAIL(error, "its folder cannot be read");
    }
    if (!text_equal(folder->root, "/")) {
        text_append(folder->root, sizeof folder->root, "/");
    }
    return true;
}

static bool is_absolute(const char *reference) {
    const bool has_drive = reference[0] != '\0' && reference[1] == ':';
    return reference[0] == '/' || reference[0] == '\\' || has_drive;
}

// Works on the text alone, so that the answer never tells what exists outside the folder.
static bool join_inside(const char *from, const char *reference, char out[PATH_SIZE]) {
    if (is_absolute(reference) || strlen(from) + strlen(reference) >= PATH_SIZE / 2) {
        return false;
    }
    snprintf(out, PATH_SIZE, "%.*s", (int)(path_file_name(from) - from), from);
    while (*reference != '\0') {
        const int length = (int)strcspn(reference, "/");
        const bool is_last = reference[length] == '\0';
        if (length == 2 && strncmp(reference, "..", 2) == 0) {
            if (out[0] == '\0') {
                return false;
            }
            out[strlen(out) - 1] = '\0';
            out[path_file_name(out) - out] = '\0';
        } else if (length > 1 || (length == 1 && reference[0] != '.')) {
            text_append(out, PATH_SIZE, "%.*s%s", length, reference, is_last ? "" : "/");
        }
        reference += length + !is_last;
    }
    return true;
}

// Fills in the rest of a file that has its `relative`.
static bool look_up(const MapFiles *folder, ResolvedFile *file, bool *is_inside, Error *error) {
    snprintf(file->path, sizeof file->path, "%s%s", folder->root, file->relative);
    if (!path_match_case(file->path, file->path, error)) {
        return false;
    }
    const size_t root_length = strlen(folder->root);
    snprintf(file->relative, sizeof file->relative, "%s", file->path + root_length);
    char resolved[PATH_SIZE];
    file->exists = path_resolve(file->path, resolved);
    *is_inside = !file->exists || strncmp(resolved, folder->root, root_length) == 0;
    return true;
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

bool map_files_find(MapFiles *folder, const char *from, const char *reference, ResolvedFile *file,
                    Error *error) {
    if (++folder->lookups > MAP_FILES_MAX_LOOKUPS) {
        return FAIL(error, "the map refers to files more than %d times", MAP_FILES_MAX_LOOKUPS);
    }
    bool is_inside = join_inside(from, reference, file->relative);
    if (is_inside && !look_up(folder, file, &is_inside, error)) {
        return false;
    }
    const char *name = shipped_name(reference);
    if (name != NULL && !(is_inside && file->exists)) {
        snprintf(file->relative, sizeof file->relative, "%s", name);
        path_of_shipped(file->path, "maps/%s", name);
        file->exists = file_exists(file->path);
    } else if (!is_inside) {
        return FAIL(error, "the path is absolute or leads out of the map's folder: copy the file "
                           "into that folder and use the copy");
    }
    if (folder->visitor.visit != NULL) {
        folder->visitor.visit(file->path, folder->visitor.context);
    }
    return true;
}
