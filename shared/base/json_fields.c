#include "shared/base/json_fields.h"

#include "shared/base/text.h"

#include <math.h>

bool json_fields_check_version(const cJSON *json, int32_t newest, Error *error) {
    int32_t version = 0;
    return json_int(json, "version", 1, newest, &version, error);
}

cJSON *json_fields_load(const char *path, int32_t newest, Error *error) {
    cJSON *json = json_load(path, JSON_FIELDS_MAX_FILE_BYTES, error);
    if (json != NULL && !json_fields_check_version(json, newest, error)) {
        error_add_context(error, "%s", path);
        cJSON_Delete(json);
        return NULL;
    }
    return json;
}

bool json_field_number(const cJSON *object, const char *key, float low, float high, float *value,
                       Error *error) {
    double number = 0;
    if (json_get(object, key) == NULL) {
        return true;
    }
    if (!json_number(object, key, &number, error)) {
        return false;
    }
    // Compared as floats, so that a limit such as 0.01 is itself allowed.
    if (fabs(number) > 1e30 || (float)number < low || (float)number > high) {
        return FAIL(error, "\"%s\" is %g, but must be from %g to %g", key, number, (double)low,
                    (double)high);
    }
    *value = (float)number;
    return true;
}

bool json_field_bool(const cJSON *object, const char *key, bool *value, Error *error) {
    const cJSON *item = json_get(object, key);
    if (item == NULL) {
        return true;
    }
    *value = cJSON_IsTrue(item);
    return cJSON_IsBool(item) || FAIL(error, "\"%s\" must be true or false", key);
}

bool json_field_choice(const cJSON *object, const char *key, const char *const *names,
                       int32_t count, int32_t *value, Error *error) {
    if (json_get(object, key) == NULL) {
        return true;
    }
    char choices[256] = "";
    for (int32_t i = 0; i < count; i++) {
        if (text_equal(json_text_or(object, key, ""), names[i])) {
            *value = i;
            return true;
        }
        text_append(choices, sizeof choices, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return FAIL(error, "\"%s\" must be one of: %s", key, choices);
}

bool json_field_array(const cJSON *object, const char *key, int32_t limit, const cJSON **list,
                      Error *error) {
    if (json_get(object, key) == NULL) {
        return true;
    }
    if (!json_array(object, key, list, error)) {
        return false;
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, *list) {
        if (!cJSON_IsObject(item)) {
            return FAIL(error, "\"%s\" must hold objects", key);
        }
    }
    const int32_t count = cJSON_GetArraySize(*list);
    return count <= limit ||
           FAIL(error, "\"%s\" has %d entries, but may have at most %d", key, count, limit);
}
