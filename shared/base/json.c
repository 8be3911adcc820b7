#include "base/json.h"

#include "base/file.h"
#include "base/memory.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

// cJSON writes a global error record on every parse.
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

static void describe_fault(const char *text, size_t size, const char *fault, Error *error) {
    if (size == 0) {
        error_set(error, "the file is empty");
        return;
    }
    if (memchr(text, 0, MIN(size, 4)) != NULL) {
        error_set(error, "not UTF-8 text: if it is JSON, save it as UTF-8");
        return;
    }
    int32_t line = 1;
    const char *line_start = text;
    for (const char *at = text; at < fault; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    error_set(error, "line %d, column %d: %s", line, (int)(fault - line_start) + 1,
              fault >= text + size ? "the JSON ends too early" : "not valid JSON");
}

cJSON *json_parse(const char *text, size_t size, Error *error) {
    const char *end = text;
    pthread_mutex_lock(&parser_lock);
    cJSON *json = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    pthread_mutex_unlock(&parser_lock);
    if (json == NULL) {
        describe_fault(text, size, end, error);
    }
    return json;
}

cJSON *json_load(const char *path, size_t limit, Error *error) {
    Bytes bytes;
    if (!file_read(path, limit, &bytes, error)) {
        return NULL;
    }
    cJSON *json = json_parse((const char *)bytes.data, bytes.size, error);
    free(bytes.data);
    if (json == NULL) {
        error_add_context(error, "%s", path);
    }
    return json;
}

bool json_save(const char *path, const cJSON *json, Error *error) {
    char *text = cJSON_PrintUnformatted(json);
    if (text == NULL) {
        return FAIL(error, "cannot write %s: out of memory", path);
    }
    const size_t length = strlen(text);
    text[length] = '\n';
    const bool done = file_write(path, text, length + 1, error);
    cJSON_free(text);
    return done;
}

void json_print_and_delete(cJSON *json) {
    char *text = cJSON_PrintUnformatted(json);
    assert(text != NULL);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(json);
}

const cJSON *json_get(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static bool wrong_type(const cJSON *item, const char *key, const char *wanted, Error *error) {
    if (item == NULL) {
        return FAIL(error, "\"%s\" is missing", key);
    }
    return FAIL(error, "\"%s\" must be %s", key, wanted);
}

bool json_number(const cJSON *object, const char *key, double *value, Error *error) {
    const cJSON *item = json_get(object, key);
    *value = cJSON_GetNumberValue(item);
    return isfinite(*value) || wrong_type(item, key, "a number", error);
}

bool json_int(const cJSON *object, const char *key, int32_t low, int32_t high, int32_t *value,
              Error *error) {
    double number = 0;
    if (!json_number(object, key, &number, error)) {
        return false;
    }
    if (number < low || number > high || number != floor(number)) {
        return FAIL(error, "\"%s\" is %g, but must be a whole number from %d to %d", key, number,
                    low, high);
    }
    *value = (int32_t)number;
    return true;
}

bool json_array(const cJSON *object, const char *key, const cJSON **array, Error *error) {
    *array = json_get(object, key);
    return cJSON_IsArray(*array) || wrong_type(*array, key, "an array", error);
}

const char *json_text_or(const cJSON *object, const char *key, const char *fallback) {
    const cJSON *item = json_get(object, key);
    return item != NULL && cJSON_IsString(item) ? item->valuestring : fallback;
}

double json_number_or(const cJSON *object, const char *key, double fallback) {
    const double number = cJSON_GetNumberValue(json_get(object, key));
    return isfinite(number) ? number : fallback;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}
