// Checked access to cJSON documents. Keys are case-sensitive, and errors name them.
#pragma once

#include "shared/base/error.h"

#include <cJSON.h>

// Release the result with cJSON_Delete. `text[size]` must be NUL. An error names line and column.
cJSON *json_parse(const char *text, size_t size, Error *error);
cJSON *json_load(const char *path, size_t limit, Error *error);

// The same, and each number also has its spelling in `valuestring`, so that 007 need not become 7.
cJSON *json_load_with_spelling(const char *path, size_t limit, Error *error);

// Writes one line, atomically.
bool json_save(const char *path, const cJSON *json, Error *error);

// Prints one line to standard output and deletes the document.
void json_print_and_delete(cJSON *json);

// NULL if `object` is NULL or lacks the key.
const cJSON *json_get(const cJSON *object, const char *key);

// A number, quoted or not; NaN for anything else.
double json_as_number(const cJSON *item);

// These fail if the key is missing, of another type or out of range.
bool json_int(const cJSON *object, const char *key, int32_t low, int32_t high, int32_t *value,
              Error *error);
bool json_number(const cJSON *object, const char *key, double *value, Error *error);
bool json_array(const cJSON *object, const char *key, const cJSON **array, Error *error);

// These give `fallback` if the key is missing or of another type.
const char *json_text_or(const cJSON *object, const char *key, const char *fallback);
double json_number_or(const cJSON *object, const char *key, double fallback);

// Adds `value` to the object, or puts it in place of the one with that key.
void json_put(cJSON *object, const char *key, cJSON *value);

// The object under `key`, which is made if there is none.
cJSON *json_ensure_object(cJSON *parent, const char *key);

// Whether both print the same, so with their keys in the same order.
bool json_same_text(const cJSON *a, const cJSON *b);

// Appends an empty object to `array` and returns it.
cJSON *json_append_object(cJSON *array);
