#include "client/storage/author_run.h"

#include "shared/base/file.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/map/map_search.h"
#include "shared/replay/run/run_file.h"

#include <stdio.h>
#include <string.h>

Run *author_run_load(const char *map_source, uint64_t map_hash, Error *error) {
    char map_path[PATH_SIZE];
    const bool is_located = map_locate(map_source, map_path, error) && path_is_map(map_path);
    error->text[0] = '\0';
    if (!is_located) {
        return NULL;
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s.run", (int)(strrchr(map_path, '.') - map_path), map_path);
    Run *run = file_exists(path) ? run_load(path, error) : NULL;
    if (run != NULL && run->map_hash != map_hash) {
        error_set(error, "%s was run on another version of the map", path);
        run_destroy(run);
        return NULL;
    }
    return run;
}

typedef struct {
    const AuthorRunQuery *query;
    Run *found;
} Search;

static void look_beside(Search *search, const char *map_source) {
    Error ignored; // another map of that name may have the run
    if (search->found == NULL) {
        search->found = author_run_load(map_source, search->query->map_hash, &ignored);
    }
}

static void visit_map(const FoundMap *map, void *context) {
    Search *search = context;
    if (text_equal_ignoring_case(map->name, search->query->map_name)) {
        look_beside(search, map->source);
    }
}

// The name comes from a server, so it is only compared, and never made into a path.
Run *author_run_find(const AuthorRunQuery *query) {
    Search search = {.query = query};
    if (query->hosted_map != NULL) {
        look_beside(&search, query->hosted_map);
    }
    if (search.found == NULL) {
        map_search_all(query->data_folder != NULL ? query->data_folder : "", visit_map, &search);
    }
    return search.found;
}
