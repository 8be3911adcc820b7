// The Tiled project that a map belongs to: the .tiled-project files in the nearest folder, from the
// map's upward, that has any.
#pragma once

#include "shared/base/json.h"
#include "shared/base/path.h"

enum { TILED_MAX_PROJECT_FILES = 4, TILED_MAX_PROJECT_BYTES = 1 << 20 };

typedef struct {
    char folder[PATH_SIZE]; // with a slash at the end
    struct {
        char path[PATH_SIZE];
        cJSON *json; // NULL if it could not be read
    } files[TILED_MAX_PROJECT_FILES];
    int32_t count;
    Error error; // why one could not be read, or ""
} TiledProject;

// `folder` is resolved, and ends in a slash. The search ends below the first general-purpose
// folder, such as the home folder. The result has no files if there is no project.
TiledProject *tiled_project_find(const char *folder);
void tiled_project_destroy(TiledProject *project); // takes NULL

// Whether an absolute path lies in one of the project's folders. A project may have been downloaded
// with the map, so only what is below its own file counts.
bool tiled_project_contains(const TiledProject *project, const char *path);

// The members of the class that it defines under that name, or NULL. Each is like a property.
const cJSON *tiled_project_members(const TiledProject *project, const char *class_name);
