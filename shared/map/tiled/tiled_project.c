#include "shared/map/tiled/tiled_project.h"

#include "shared/base/folder.h"
#include "shared/base/memory.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <string.h>

enum { MAX_FOLDERS = 256 };

static void add_file(const char *name, void *context) {
    TiledProject *project = context;
    if (path_has_extension(name, ".tiled-project") && project->count < TILED_MAX_PROJECT_FILES) {
        char *path = project->files[project->count].path;
        text_append(path, PATH_SIZE, "%s%s", project->folder, name);
        project->files[project->count++].json =
            json_load(path, TILED_MAX_PROJECT_BYTES, &project->error);
    }
}

TiledProject *tiled_project_find(const char *folder) {
    TiledProject *project = NEW(TiledProject);
    char current[PATH_SIZE] = "";
    text_append(current, sizeof current, "%s", folder);
    while (project->count == 0 && !folder_is_general_purpose(current)) {
        memcpy(project->folder, current, sizeof current);
        folder_visit(current, add_file, project);
        if (!path_join(project->folder, "../", current)) {
            break;
        }
    }
    return project;
}

void tiled_project_destroy(TiledProject *project) {
    for (int32_t i = 0; project != NULL && i < project->count; i++) {
        cJSON_Delete(project->files[i].json);
    }
    free(project);
}

static bool lists_folder_of(const TiledProject *project, const cJSON *json, const char *path) {
    const cJSON *folders = json_get(json, "folders");
    const cJSON *entry = cJSON_GetArrayItem(folders, 0);
    for (int32_t i = 0; entry != NULL && i < MAX_FOLDERS; i++, entry = entry->next) {
        char folder[PATH_SIZE];
        if (cJSON_IsString(entry) && path_join(project->folder, entry->valuestring, folder) &&
            path_is_inside(path, folder)) {
            return true;
        }
    }
    return json != NULL && cJSON_GetArrayItem(folders, 0) == NULL;
}

bool tiled_project_contains(const TiledProject *project, const char *path) {
    for (int32_t i = 0; i < project->count; i++) {
        if (path_is_inside(path, project->folder) &&
            lists_folder_of(project, project->files[i].json, path)) {
            return true;
        }
    }
    return false;
}

const cJSON *tiled_project_members(const TiledProject *project, const char *class_name) {
    for (int32_t i = 0; i < project->count; i++) {
        const cJSON *type = NULL;
        cJSON_ArrayForEach (type, json_get(project->files[i].json, "propertyTypes")) {
            if (text_equal(json_text_or(type, "name", ""), class_name) &&
                json_get(type, "members") != NULL) {
                return json_get(type, "members");
            }
        }
    }
    return NULL;
}
