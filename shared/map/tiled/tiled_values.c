#include "shared/map/tiled/tiled_values.h"

#include "shared/base/text.h"
#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_writer.h"

#include <math.h>
#include <string.h>

enum { TEXT_SIZE = 128 };

static int32_t ways_named(const char *word) {
    for (int32_t way = WAY_LEFT; way <= WAY_DOWN; way *= 2) {
        if (text_equal_ignoring_case(word, mark_way_name(way))) {
            return way;
        }
    }
    return text_equal_ignoring_case(word, "all") ? ALL_WAYS : 0;
}

static bool read_ways(char *words, Property property, double *value, Error *error) {
    for (char *comma = words; (comma = strchr(comma, ',')) != NULL;) {
        *comma = ' ';
    }
    text_trim(words);
    int32_t ways = 0;
    for (const char *cursor = words; *cursor != '\0' || ways < property.min;) {
        char word[TEXT_SIZE];
        text_take_word(&cursor, word, sizeof word);
        if (ways_named(word) == 0) {
            return FAIL(error, "\"ways\" must be \"all\", or some of \"left right up down\"");
        }
        ways |= ways_named(word);
    }
    *value = ways;
    return true;
}

static bool read_choice(const char *word, Property property, double *value, Error *error) {
    char choices[TEXT_SIZE] = "";
    for (int32_t choice = property.min; choice <= property.max; choice++) {
        if (text_equal_ignoring_case(word, property.choice_name(choice))) {
            *value = choice;
            return true;
        }
        text_append(choices, sizeof choices, " %s", property.choice_name(choice));
    }
    return FAIL(error, "\"%s\" must be one of:%s", property.name, choices);
}

// A new property in Tiled is text unless its maker picks another type.
bool tiled_read_value(const cJSON *json, Property property, double *value, Error *error) {
    char text[TEXT_SIZE];
    text_copy(text, sizeof text, json_text_or(json, "value", ""));
    text_trim(text);
    // An enum of ways may be saved as a number.
    if (property.type == PROPERTY_WAYS && !cJSON_IsNumber(json_get(json, "value"))) {
        return read_ways(text, property, value, error);
    }
    if (property.type == PROPERTY_CHOICE) {
        return read_choice(text, property, value, error);
    }
    if (!text_to_number(text, value)) {
        *value = json_number_or(json, "value", HUGE_VAL);
    }
    if (property.type == PROPERTY_FLAG && *value != 0 && *value != 1) {
        const cJSON *flag = json_get(json, "value");
        *value = cJSON_IsTrue(flag) || text_equal_ignoring_case(text, "true");
        return *value != 0 || cJSON_IsFalse(flag) || text_equal_ignoring_case(text, "false") ||
               FAIL(error, "\"%s\" must be true or false", property.name);
    }
    return true;
}

void tiled_write_value(cJSON *holder, Property property, int32_t value) {
    char ways[TEXT_SIZE] = "";
    switch (property.type) {
    case PROPERTY_NUMBER:
        tiled_write_property(holder, property.name, "int", cJSON_CreateNumber(value));
        break;
    case PROPERTY_FLAG:
        tiled_write_property(holder, property.name, "bool", cJSON_CreateBool(value != 0));
        break;
    case PROPERTY_CHOICE:
        tiled_write_property(holder, property.name, "string",
                             cJSON_CreateString(property.choice_name(value)));
        break;
    case PROPERTY_WAYS:
        for (int32_t way = WAY_LEFT; way <= WAY_DOWN; way *= 2) {
            if ((value & way) != 0) {
                text_append(ways, sizeof ways, "%s%s", ways[0] != '\0' ? " " : "",
                            mark_way_name(way));
            }
        }
        tiled_write_property(holder, property.name, "string", cJSON_CreateString(ways));
        break;
    }
}
