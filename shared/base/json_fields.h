// Checked reading of hand-written JSON files. Errors name the field. Apart from
// fields_load, each call leaves its value alone when the key is missing, so set the default first.
#pragma once

#include "shared/base/json.h"

enum { JSON_FIELDS_MAX_FILE_BYTES = 64 << 10 };

// Loads an object whose "version" is from 1 to `newest`. Release it with cJSON_Delete.
cJSON *json_fields_load(const char *path, int32_t newest, Error *error);
bool json_fields_check_version(const cJSON *json, int32_t newest, Error *error);

bool json_field_number(const cJSON *object, const char *key, float low, float high, float *value,
                       Error *error);
bool json_field_bool(const cJSON *object, const char *key, bool *value, Error *error);

// One of `names`, giving its index.
bool json_field_choice(const cJSON *object, const char *key, const char *const *names,
                       int32_t count, int32_t *value, Error *error);

// An array of at most `limit` objects.
bool json_field_array(const cJSON *object, const char *key, int32_t limit, const cJSON **list,
                      Error *error);
