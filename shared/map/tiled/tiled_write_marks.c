#include "shared/map/tiled/tiled_write_marks.h"

#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_values.h"

enum { MAX_RECTANGLES = 50000 }; // more would pass the reader's limit of JSON values

typedef struct {
    const Map *map;
    bool *is_written; // for each mark
} Areas;

// The mark in that cell that equals `model` and is not yet written, or else -1.
static int32_t find_equal(const Areas *areas, Mark model, int32_t column, int32_t row) {
    const Map *map = areas->map;
    const MarkSpan span = map_marks(map, column, row);
    model.cell = row * map->width + column;
    for (const Mark *mark = span.first; column < map->width && mark != span.end; mark++) {
        const int32_t index = (int32_t)(mark - map->marks.all.items);
        if (mark_compare(mark, &model) == 0 && !areas->is_written[index]) {
            return index;
        }
    }
    return -1;
}

static int32_t measure_run(const Areas *areas, Mark model, int32_t column, int32_t row,
                           int32_t max) {
    int32_t length = 0;
    while (length < max && find_equal(areas, model, column + length, row) >= 0) {
        length++;
    }
    return length;
}

// Grows a rectangle of equal marks: first in width, then in height.
static DesignBox take_rectangle(const Areas *areas, Mark model) {
    const int32_t left = model.cell % areas->map->width;
    const int32_t top = model.cell / areas->map->width;
    const int32_t width = measure_run(areas, model, left, top, MAP_MAX_SIDE);
    int32_t row = top;
    for (; measure_run(areas, model, left, row, width) == width; row++) {
        for (int32_t column = left; column < left + width; column++) {
            areas->is_written[find_equal(areas, model, column, row)] = true;
        }
    }
    return (DesignBox){(float)(left * TILE_SIZE), (float)(top * TILE_SIZE),
                       (float)(width * TILE_SIZE), (float)((row - top) * TILE_SIZE)};
}

static void describe(cJSON *object, const Mark *mark) {
    cJSON_AddStringToObject(object, "type", mark_name(mark->kind));
    cJSON_AddStringToObject(object, "name", mark_name(mark->kind));
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const MarkRange range = mark_range(mark->kind, field);
        const int32_t value = mark_get(mark, field);
        if (value != 0 || range.default_value != 0) {
            tiled_write_value(object, mark_property(mark->kind, field), value);
        }
    }
}

bool tiled_write_marks(TiledWriter *writer, const char *layer_name, Error *error) {
    const Marks *marks = &writer->map->marks;
    if (marks->all.count == 0) {
        return true;
    }
    const DesignLayer style = design_layer(LAYER_QUADS, layer_name);
    cJSON *objects =
        cJSON_AddArrayToObject(tiled_write_layer(writer, "objectgroup", &style), "objects");
    const Areas areas = {writer->map, NEW_ARRAY(bool, marks->all.count)};
    int32_t count = 0;
    for (int32_t i = 0; i < marks->all.count; i++) {
        const Mark *mark = &marks->all.items[i];
        if (!areas.is_written[i] && ++count <= MAX_RECTANGLES) {
            describe(tiled_write_object(writer, objects, take_rectangle(&areas, *mark), 0), mark);
        }
    }
    free(areas.is_written);
    return count <= MAX_RECTANGLES ||
           FAIL(error, "its race tiles would take more than %d rectangles", MAX_RECTANGLES);
}
