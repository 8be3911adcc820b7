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

static bool apply_to_mark(const cJSON *item, Mark *mark, Map *map, Error *error) {
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const cJSON *property = tiled_property(item, mark_field_name(field));
        if (property == NULL || mark_range(mark->kind, field).max == 0 ||
            read_field(property, field, mark, error)) {
            continue;
        }
        if (mark_field_is_original(mark->kind, field)) {
            return false;
        }
        map_note_unsupported(map, "a %s has its default, since %s", mark_name(mark->kind),
                             error->text);
    }
    return true;
}

// A pickup's switch has the range of a weapon remover's.
static void apply_to_pickup(const cJSON *item, Spot *pickup, Map *map) {
    const cJSON *property = tiled_property(item, mark_field_name(MARK_FIELD_NUMBER));
    Mark like = {.kind = MARK_WEAPON_REMOVER, .number = pickup->number};
    if (property != NULL && !read_field(property, MARK_FIELD_NUMBER, &like, &(Error){""})) {
        map_note_unsupported(map, "a pickup's \"number\" that is no switch's, from 0 to %d",
                             MARK_NUMBERS - 1);
    }
    pickup->number = like.number;
}

bool tiled_apply_properties(const cJSON *item, Placeable *placeable, Map *map, Error *error) {
    if (placeable->kind == PLACEABLE_MARK) {
        return apply_to_mark(item, &placeable->mark, map, error);
    }
    if (placeable->kind == PLACEABLE_PICKUP) {
        apply_to_pickup(item, &placeable->spot, map);
    }
    const uint32_t old = placeable->spot.colour;
    DesignColour colour = {(uint8_t)(old >> 16), (uint8_t)(old >> 8), (uint8_t)old, 0};
    if (!tiled_colour(json_text_or(tiled_property(item, "color"), "value", ""), &colour, error)) {
        return false;
    }
    placeable->spot.colour = (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue);
    return true;
}
