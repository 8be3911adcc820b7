#include "tests/lab/tiled_project_writer.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/map/tiled/tiled_project.h"
#include "shared/map/tiled/tiled_types.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OBJECT_TYPES_FILE "hookline-object-types.json"

static cJSON *project_of(const cJSON *types) {
    cJSON *project = cJSON_CreateObject();
    cJSON_AddStringToObject(project, "automappingRulesFile", "");
    cJSON_AddArrayToObject(project, "commands");
    cJSON_AddStringToObject(project, "extensionsPath", "extensions");
    cJSON_AddItemToArray(cJSON_AddArrayToObject(project, "folders"), cJSON_CreateString("."));
    cJSON_AddStringToObject(project, "objectTypesFile", OBJECT_TYPES_FILE);
    cJSON_AddItemToObject(project, "propertyTypes", cJSON_Duplicate(types, true));
    return project;
}

// Tiled 1.8 takes the types of objects and tiles from a file of their own.
static cJSON *object_types_of(const cJSON *types) {
    cJSON *list = cJSON_CreateArray();
    const cJSON *type = NULL;
    cJSON_ArrayForEach (type, types) {
        if (!tiled_is_object_class(type)) {
            continue;
        }
        cJSON *entry = json_append_object(list);
        cJSON_AddStringToObject(entry, "name", json_text_or(type, "name", ""));
        cJSON_AddStringToObject(entry, "color", json_text_or(type, "color", ""));
        cJSON *properties = cJSON_Duplicate(json_get(type, "members"), true);
        cJSON_AddItemToObject(entry, "properties", properties);
        cJSON *property = NULL;
        cJSON_ArrayForEach (property, properties) {
            cJSON_AddItemToObject(
                property, "propertytype",
                cJSON_DetachItemFromObjectCaseSensitive(property, "propertyType"));
        }
    }
    return list;
}

// Deletes `json`.
static bool update_file(const char *root, const char *name, cJSON *json, TiledProjectAction action,
                        Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/maps/%s", root, name);
    cJSON *old = json_load(path, TILED_MAX_PROJECT_BYTES, error);
    char *text = cJSON_Print(json);
    const bool done =
        cJSON_Compare(old, json, true) ||
        (action == TILED_PROJECT_REWRITE
             ? file_write(path, text, strlen(text), error)
             : FAIL(error, "%s is out of date: run hookline-lab tiled-project", name));
    free(text);
    cJSON_Delete(old);
    cJSON_Delete(json);
    return done;
}

bool tiled_project_update_files(const char *root, TiledProjectAction action, Error *error) {
    cJSON *types = tiled_types_create();
    const bool done =
        update_file(root, "hookline.tiled-project", project_of(types), action, error) &&
        update_file(root, OBJECT_TYPES_FILE, object_types_of(types), action, error);
    cJSON_Delete(types);
    return done;
}
