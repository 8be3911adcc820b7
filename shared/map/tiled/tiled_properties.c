#include "shared/map/tiled/tiled_properties.h"

#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_values.h"

#include <math.h>

static bool read_field(const cJSON *property, MarkField field, Mark *mark, Error *error) {
    double value = 0;
    if (!tiled_read_value(property, mark_property(mark->kind, field), &value, error)) {
        return false;
    }
    if (field == MARK_FIELD_DEGREES && isfinite(value)) {
        value -= 360 * floor(value / 360);
    }
    return mark_set(mark, field, value, error);
}

bool tiled_apply_mark_properties(const cJSON *item, Mark *mark, Error *error) {
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const bool is_used = mark_range(mark->kind, field).max > 0;
        const cJSON *property = is_used ? tiled_property(item, mark_field_name(field)) : NULL;
        if (property != NULL && !read_field(property, field, mark, error)) {
            return false;
        }
    }
    return true;
}

// A pickup's switch has the range of a weapon remover's.
static bool read_pickup_switch(const cJSON *item, Spot *pickup, Error *error) {
    const cJSON *property = tiled_property(item, mark_field_name(MARK_FIELD_NUMBER));
    Mark like = {.kind = MARK_WEAPON_REMOVER, .number = pickup->number};
    if (property != NULL && !read_field(property, MARK_FIELD_NUMBER, &like, error)) {
        return FAIL(error, "a pickup's \"number\" must be a whole number from 0 to %d",
                    MARK_NUMBERS - 1);
    }
    pickup->number = like.number;
    return true;
}

bool tiled_apply_properties(const cJSON *item, Placeable *placeable, Error *error) {
    if (placeable->kind == PLACEABLE_MARK) {
        return tiled_apply_mark_properties(item, &placeable->mark, error);
    }
    if (placeable->kind == PLACEABLE_PICKUP && !read_pickup_switch(item, &placeable->spot, error)) {
        return false;
    }
    const uint32_t old = placeable->spot.colour;
    DesignColour colour = {(uint8_t)(old >> 16), (uint8_t)(old >> 8), (uint8_t)old, 0};
    if (!tiled_colour(json_text_or(tiled_property(item, "color"), "value", ""), &colour, error)) {
        return false;
    }
    placeable->spot.colour = (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue);
    return true;
}
