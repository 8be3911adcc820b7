#include "shared/map/map_search.h"

#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map.h"
#include "shared/map/map_load.h"

#include <stdio.h>
#include <string.h>

#define TEEWORLDS_ID_PREFIX "teeworlds/"

enum { MAX_DEPTH = 8, MAX_FOLDERS = 4096 };

typedef enum { FROM_SHIPPED, FROM_PLAYER, FROM_TEEWORLDS } MapSource;

typedef struct {
    FoundMapVisitor *visit;
    void *context;
    const char *folder;
    MapSource source;
    // For the player's maps, which may lie in subfolders with their tilesets:
    size_t root_length; // of the path of `maps`
    int32_t depth;
    int32_t *folders_left;
} FolderSearch;

static void add_file(const char *file, void *context);

static void search_subfolder(const FolderSearch *search, const char *path) {
    if (search->source == FROM_PLAYER && search->depth < MAX_DEPTH && folder_exists(path) &&
        (*search->folders_left)-- > 0) {
        FolderSearch inner = *search;
        inner.folder = path;
        inner.depth++;
        folder_visit(path, add_file, &inner);
    }
}

static void add_file(const char *file, void *context) {
    const FolderSearch *search = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", search->folder, file);
    if (!path_is_map(file)) {
        search_subfolder(search, path);
        return;
    }
    const char *dot = strrchr(file, '.');
    // A name is enough to load a map only if its file is spelt as the shipped ones are.
    FoundMap map = {.shipped = search->source == FROM_SHIPPED && text_equal(dot, ".tmj")};
    text_copy(map.name, MIN((size_t)(dot - file) + 1, sizeof map.name), file);
    if (map.shipped) {
        text_copy(map.source, sizeof map.source, map.name);
        text_copy(map.id, sizeof map.id, map.name);
        text_copy(map.origin, sizeof map.origin, "shipped");
    } else if (search->source == FROM_TEEWORLDS) {
        memcpy(map.source, path, sizeof map.source);
        snprintf(map.id, sizeof map.id, TEEWORLDS_ID_PREFIX "%s", file);
        text_copy(map.origin, sizeof map.origin, "Teeworlds");
    } else {
        const char *relative = path + search->root_length + 1;
        memcpy(map.source, path, sizeof map.source);
        text_copy(map.id, sizeof map.id, relative);
        if (search->depth == 0) {
            snprintf(map.origin, sizeof map.origin, "your %s", dot);
        } else {
            text_copy(map.origin, MIN(strcspn(relative, "/") + 1, sizeof map.origin), relative);
        }
    }
    if (!text_equal(map.id, TUTORIAL_MAP)) {
        search->visit(&map, search->context);
    }
}

static void search_folder(const char *folder, MapSource source, FoundMapVisitor *visit,
                          void *context) {
    char path[PATH_SIZE];
    Error error;
    if (path_match_case(folder, path, &error)) {
        int32_t folders_left = MAX_FOLDERS;
        folder_visit(path, add_file,
                     &(FolderSearch){visit, context, path, source, strlen(path), 0, &folders_left});
    } else {
        log_alert("some maps are not listed: %s", error.text);
    }
}

// False past the last.
static bool teeworlds_folder(int32_t index, char folder[PATH_SIZE]) {
    const char *system = system_data_folder(index);
    if (system != NULL) {
        snprintf(folder, PATH_SIZE, "%s/teeworlds/data/maps", system);
    }
    return system != NULL;
}

void map_search_data_folder(const char *data_folder, FoundMapVisitor *visit, void *context) {
    if (data_folder[0] != '\0') {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%s/maps", data_folder);
        search_folder(folder, FROM_PLAYER, visit, context);
    }
}

void map_search_all(const char *data_folder, FoundMapVisitor *visit, void *context) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    search_folder(folder, FROM_SHIPPED, visit, context);
    map_search_data_folder(data_folder, visit, context);
    for (int32_t i = 0; teeworlds_folder(i, folder); i++) {
        search_folder(folder, FROM_TEEWORLDS, visit, context);
    }
}

static bool find_in(const char *folder, const char *file, char path[PATH_SIZE]) {
    Error error;
    return snprintf(path, PATH_SIZE, "%s/%s", folder, file) < PATH_SIZE &&
           path_match_case(path, path, &error) && file_exists(path);
}

void map_source_of_id(const char *id, const char *data_folder, char source[PATH_SIZE]) {
    const size_t prefix = strlen(TEEWORLDS_ID_PREFIX);
    bool is_found = false;
    if (path_is_map(id) && !file_exists(id)) {
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%s/maps", data_folder);
        is_found = data_folder[0] != '\0' && find_in(folder, id, source);
        const bool is_teeworlds = strncmp(id, TEEWORLDS_ID_PREFIX, prefix) == 0;
        for (int32_t i = 0; is_teeworlds && !is_found && teeworlds_folder(i, folder); i++) {
            is_found = find_in(folder, id + prefix, source);
        }
    }
    if (!is_found) {
        snprintf(source, PATH_SIZE, "%s", id);
    }
}
