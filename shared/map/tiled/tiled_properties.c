#include "shared/map/tiled/tiled_properties.h"

#include "shared/base/text.h"
#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_json.h"

#include <math.h>
#include <string.h>

static uint8_t ways_named(const char *word) {
    for (int32_t way = WAY_LEFT; way <= WAY_DOWN; way *= 2) {
        if (text_equal_ignoring_case(word, mark_way_name(way))) {
            return (uint8_t)way;
        }
    }
    return text_equal_ignoring_case(word, "all") ? ALL_WAYS : 0;
}

static bool read_ways(const char *text, Mark *mark, Error *error) {
    char words[64];
    text_copy(words, sizeof words, text);
    for (char *comma = words; (comma = strchr(comma, ',')) != NULL;) {
        *comma = ' ';
    }
    text_trim(words);
    mark->ways = 0;
    const char *cursor = words;
    do {
        char word[sizeof words];
        text_take_word(&cursor, word, sizeof word);
        if (ways_named(word) == 0) {
            return FAIL(error, "\"ways\" must be \"all\", or some of \"left right up down\"");
        }
        mark->ways |= ways_named(word);
    } while (*cursor != '\0');
    return true;
}

static bool read_field(const cJSON *property, MarkField field, Mark *mark, Error *error) {
    const char *text = json_text_or(property, "value", "");
    // An enum may be saved as a number.
    if (field == MARK_FIELD_WAYS && !cJSON_IsNumber(json_get(property, "value"))) {
        return read_ways(text, mark, error);
    }
    // A new property in Tiled is text unless its maker picks another type.
    double value = 0;
    if (!text_to_number(text, &value)) {
        value = json_number_or(property, "value", HUGE_VAL);
    }
    if (field == MARK_FIELD_DEGREES && isfinite(value)) {
        value -= 360 * floor(value / 360);
    }
    return mark_set(mark, field, value, error);
}

bool tiled_apply_mark_properties(const cJSON *item, Mark *mark, Error *error) {
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const cJSON *property = tiled_property(item, mark_field_name(field));
        if (property != NULL && mark_range(mark->kind, field).max > 0 &&
            !read_field(property, field, mark, error)) {
            return false;
        }
    }
    return true;
}

bool tiled_apply_properties(const cJSON *item, Placeable *placeable, Error *error) {
    if (placeable->kind == PLACEABLE_MARK) {
        return tiled_apply_mark_properties(item, &placeable->mark, error);
    }
    const uint32_t old = placeable->spot.colour;
    DesignColour colour = {(uint8_t)(old >> 16), (uint8_t)(old >> 8), (uint8_t)old, 0};
    if (!tiled_colour(json_text_or(tiled_property(item, "color"), "value", ""), &colour, error)) {
        return false;
    }
    placeable->spot.colour = (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue);
    return true;
}
