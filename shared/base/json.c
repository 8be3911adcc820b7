#include "shared/base/json.h"

#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/global_lock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_one_of(const char *at, const char *end, const char *characters) {
    return at < end && *at != '\0' && strchr(characters, *at) != NULL;
}

// Recognises common mistakes in hand-edited JSON. cJSON points at the error, or one past it.
static const char *likely_cause(const char *text, const char *end, const char **fault) {
    for (const char *at = *fault - (*fault > text); at <= *fault; at++) {
        const char *before = at;
        while (before > text && is_one_of(before - 1, end, " \t\r\n")) {
            before--;
        }
        const bool after_comma = before > text && before[-1] == ',';
        const char *cause = is_one_of(at, end, "/#") ? "JSON has no comments"
                            : after_comma && is_one_of(at, end, "]}")
                                ? "JSON allows no comma after the last item"
                            : is_one_of(at, end, "'\xE2") ? "JSON needs straight double quotes"
                            : is_one_of(at, end, "\\") ? "a backslash in JSON text must be doubled"
                            : after_comma && at == before && is_one_of(at, end, "0123456789")
                                ? "a fraction needs a decimal point, not a comma"
                                : NULL;
        if (cause != NULL) {
            *fault = at;
            return cause;
        }
    }
    return *fault >= end ? "the JSON ends too early" : "not valid JSON";
}

static void describe_error(const char *text, size_t size, const char *fault, Error *error) {
    if (size == 0) {
        error_set(error, "the file is empty");
        return;
    }
    if (memchr(text, 0, MIN(size, 4)) != NULL) {
        error_set(error, "line 1: not UTF-8 text, perhaps UTF-16: if it is JSON, save it as UTF-8");
        return;
    }
    const char *cause = likely_cause(text, text + size, &fault);
    int32_t line = 1;
    const char *line_start = text;
    for (const char *at = text; at < fault; at++) {
        if (*at == '\n') {
            line++;
            line_start = at + 1;
        }
    }
    error_set(error, "line %d, column %d: %s", line, (int)(fault - line_start) + 1, cause);
}

// cJSON ends a string without a word at \u0000, and at a \u that four hex digits do not follow.
static const char *find_bad_escape(const char *text) {
    for (const char *at = strchr(text, '\\'); at != NULL; at = strchr(at + 2, '\\')) {
        if (at[1] == 'u' &&
            (strspn(at + 2, "0123456789abcdefABCDEF") < 4 || strspn(at + 2, "0") >= 4)) {
            return at;
        }
        if (at[1] == '\0') {
            break;
        }
    }
    return NULL;
}

cJSON *json_parse(const char *text, size_t size, Error *error) {
    const char *end = text;
    global_lock(GLOBAL_LOCK_JSON); // cJSON writes a global error record on every parse
    cJSON *json = cJSON_ParseWithLengthOpts(text, size + 1, &end, true);
    global_unlock(GLOBAL_LOCK_JSON);
    const char *fault = json == NULL ? end : memchr(text, '\0', size);
    fault = fault != NULL ? fault : find_bad_escape(text);
    if (fault != NULL) {
        describe_error(text, size, fault, error);
        cJSON_Delete(json);
        return NULL;
    }
    return json;
}

// Moves past the next number in valid JSON, and returns where it starts.
static const char *next_number(const char **cursor) {
    const char *at = *cursor;
    for (bool in_string = false; in_string || strchr("-0123456789", *at) == NULL; at++) {
        in_string ^= *at == '"';
        at += *at == '\\';
    }
    *cursor = at + strspn(at, "+-.eE0123456789");
    return at;
}

// NOLINTNEXTLINE(misc-no-recursion): cJSON limits the depth
static void spell_numbers(cJSON *item, const char **cursor) {
    if (cJSON_IsNumber(item)) {
        const char *start = next_number(cursor);
        item->valuestring = NEW_ARRAY(char, *cursor - start + 1);
        memcpy(item->valuestring, start, (size_t)(*cursor - start));
    }
    for (cJSON *child = item->child; child != NULL; child = child->next) {
        spell_numbers(child, cursor);
    }
}

static cJSON *load(const char *path, size_t limit, bool with_spelling, Error *error) {
    Bytes bytes;
    if (!file_read(path, limit, &bytes, error)) {
        return NULL;
    }
    const char *text = (const char *)bytes.data;
    cJSON *json = json_parse(text, bytes.size, error);
    if (json == NULL) {
        error_add_context(error, "%s", path);
    } else if (with_spelling) {
        spell_numbers(json, &text);
    }
    free(bytes.data);
    return json;
}

cJSON *json_load(const char *path, size_t limit, Error *error) {
    return load(path, limit, false, error);
}

cJSON *json_load_with_spelling(const char *path, size_t limit, Error *error) {
    return load(path, limit, true, error);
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

double json_as_number(const cJSON *item) {
    double number = 0;
    const char *text = cJSON_GetStringValue(item);
    return text != NULL && text_to_number(text, &number) ? number : cJSON_GetNumberValue(item);
}

bool json_number(const cJSON *object, const char *key, double *value, Error *error) {
    const cJSON *item = json_get(object, key);
    *value = json_as_number(item);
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
    const double number = json_as_number(json_get(object, key));
    return isfinite(number) ? number : fallback;
}

cJSON *json_append_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_put(cJSON *object, const char *key, cJSON *value) {
    if (json_get(object, key) != NULL) {
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    } else {
        cJSON_AddItemToObject(object, key, value);
    }
}

cJSON *json_ensure_object(cJSON *parent, const char *key) {
    if (!cJSON_IsObject(json_get(parent, key))) {
        json_put(parent, key, cJSON_CreateObject());
    }
    return cJSON_GetObjectItemCaseSensitive(parent, key);
}

bool json_same_text(const cJSON *a, const cJSON *b) {
    char *first = cJSON_PrintUnformatted(a);
    char *second = cJSON_PrintUnformatted(b);
    const bool same = first != NULL && second != NULL && strcmp(first, second) == 0;
    cJSON_free(first);
    cJSON_free(second);
    return same;
}
