#include "shared/map/tiled/tiled_json.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define JSON_SPACE " \t\r\n"

// A copy of a text in which tile numbers are blanked out, so that lines and columns stay right.
typedef struct {
    const char *text, *at;
    char *out;
    int32_t values;
} StrippedCopy;

static void copy_through(StrippedCopy *stripped, size_t length) {
    memcpy(stripped->out, stripped->at, length);
    stripped->out += length;
    stripped->at += length;
}

static void blank_array(StrippedCopy *stripped) {
    const char *start = stripped->at;
    size_t length = 1 + strspn(start + 1, "0123456789,.eE+-" JSON_SPACE);
    const bool is_whole = start[length] == ']';
    length += is_whole;
    // An array that is cut short or holds something else stays one, for cJSON or us to refuse.
    char *out = stripped->out;
    const int offset = (int)(start - stripped->text);
    const size_t width = (size_t)(is_whole ? sprintf(out, "%d", offset) : sprintf(out, "["));
    out += width;
    for (size_t i = 0; i < length; i++) {
        if (i >= width || start[i] == '\n') {
            *out++ = start[i] == '\n' ? '\n' : ' ';
        }
    }
    stripped->out = out;
    stripped->at += length;
}

static void copy_string(StrippedCopy *stripped) {
    const char *start = stripped->at;
    const char *end = start + 1;
    while (*end != '\0' && *end != '"') {
        end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
    }
    copy_through(stripped, (size_t)(end - start) + (*end == '"'));
    if (strncmp(start, "\"data\"", strlen("\"data\"")) == 0) {
        copy_through(stripped, strspn(stripped->at, ":" JSON_SPACE));
        if (*stripped->at == '[') {
            blank_array(stripped);
        }
    }
}

cJSON *tiled_parse_json(Bytes text, int32_t *values_left, Error *error) {
    const char *start = (const char *)text.data;
    // An offset may be longer than the array it stands for, but never by more than its key.
    char *copy = NEW_ARRAY(char, 2 * text.size + 1);
    StrippedCopy stripped = {.text = start, .at = start, .out = copy};
    while (*stripped.at != '\0' && stripped.values <= *values_left) {
        const char next = *stripped.at;
        if (next == '"') {
            copy_string(&stripped);
        } else {
            stripped.values += next == ',' || next == '[' || next == '{';
            *stripped.out++ = *stripped.at++;
        }
    }
    cJSON *json = NULL;
    if (stripped.values > *values_left) {
        error_set(error, "more than %d JSON values, tile numbers aside", TILED_MAX_VALUES);
    } else {
        *values_left -= stripped.values;
        // A NUL in the file ended the copy; counting it lets json_parse recognise UTF-16.
        const bool has_nul = stripped.at < start + text.size;
        json = json_parse(copy, (size_t)(stripped.out - copy) + has_nul, error);
    }
    free(copy);
    return json;
}

// Tiled 1.9 alone calls it "class".
const char *tiled_type(const cJSON *item) {
    const char *type = json_text_or(item, "type", "");
    return type[0] != '\0' ? type : json_text_or(item, "class", "");
}

const cJSON *tiled_find_named(const cJSON *list, const char *name) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, list) {
        if (text_equal_ignoring_case(json_text_or(item, "name", ""), name)) {
            break;
        }
    }
    return item;
}

const cJSON *tiled_property(const cJSON *item, const char *name) {
    return tiled_find_named(json_get(item, "properties"), name);
}

bool tiled_flag_or(const cJSON *item, const char *key, bool fallback) {
    const cJSON *flag = json_get(item, key);
    // A new property in Tiled is text unless its maker picks another type.
    const char *text = json_text_or(item, key, "");
    return cJSON_IsTrue(flag) || text_equal_ignoring_case(text, "true") ||
           (fallback && !cJSON_IsFalse(flag) && !text_equal_ignoring_case(text, "false"));
}

bool tiled_colour(const char *text, DesignColour *colour, Error *error) {
    const size_t length = strlen(text);
    if (length == 0) {
        return true;
    }
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1) {
        return FAIL(error, "the color \"%s\" is not like #RRGGBB", text);
    }
    const uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    *colour = (DesignColour){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value,
                             length == 9 ? (uint8_t)(value >> 24) : UINT8_MAX};
    return true;
}

float tiled_float(double number) {
    const double too_much = 2.0 * DESIGN_MAX_NUMBER;
    return (float)CLAMP(number, -too_much, too_much);
}
