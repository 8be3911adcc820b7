#include "shared/map/ascii_map.h"

#include "shared/map/placeable.h"

#include <string.h>

static const char *const LEGEND[128] = {
    ['.'] = "air",    ['#'] = "solid",     ['X'] = "unhookable", ['^'] = "death",
    ['@'] = "spawn",  ['r'] = "spawn_red", ['b'] = "spawn_blue", ['+'] = "health",
    ['a'] = "armor",  ['F'] = "flag",      ['R'] = "flag_red",   ['B'] = "flag_blue",
    ['1'] = "hammer", ['2'] = "pistol",    ['3'] = "shotgun",    ['4'] = "grenade",
    ['5'] = "laser",  ['6'] = "puller",    ['7'] = "ninja",
};

static bool read_row(Map *map, const char *text, int32_t row, Error *error) {
    if (strlen(text) != (size_t)map->width) {
        return FAIL(error, "it is not as long as the first");
    }
    for (int32_t column = 0; column < map->width; column++) {
        const uint8_t letter = (uint8_t)text[column];
        if (letter >= COUNT_OF(LEGEND) || LEGEND[letter] == NULL) {
            return FAIL(error, "'%c' is not a tile", text[column]);
        }
        const Placeable placeable = placeable_named(LEGEND[letter]);
        if (!placeable_add_to_map(map, &placeable, column * TILE_SIZE + TILE_SIZE / 2,
                                  row * TILE_SIZE + TILE_SIZE / 2, error)) {
            return false;
        }
    }
    return true;
}

Map *ascii_map_parse(const char *const *rows, int32_t row_count, Error *error) {
    const size_t width = row_count > 0 ? strlen(rows[0]) : 0;
    if (!map_check_size((int64_t)width, row_count, error)) {
        return NULL;
    }
    Map *map = map_create("sketch", (int32_t)width, row_count);
    for (int32_t row = 0; row < row_count; row++) {
        if (!read_row(map, rows[row], row, error)) {
            error_add_context(error, "row %d", row);
            map_destroy(map);
            return NULL;
        }
    }
    return map;
}
