#include "shared/map/classic/classic_beams.h"

enum { SHORT_LENGTH = 210, LONG_LENGTH = 212, LENGTH_TILES = 3 };
enum { FIRST_SHRINKING = 213, FIRST_GROWING = 216, LAST_GROWING = 218 };

// Clockwise from "right", 45 degrees apart.
static const struct {
    int32_t across, down;
} DIRECTIONS[CLASSIC_MAX_BEAMS] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                   {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static uint8_t tile_beside(const Map *map, const uint8_t *tiles, int32_t cell, int32_t direction,
                           int32_t distance) {
    const int32_t column = cell % map->width + distance * DIRECTIONS[direction].across;
    const int32_t row = cell / map->width + distance * DIRECTIONS[direction].down;
    return map_contains(map, column, row) ? tiles[map_cell(map, column, row)] : 0;
}

int32_t classic_beams_find(const Map *map, const uint8_t *tiles, Mark model,
                           Mark beams[CLASSIC_MAX_BEAMS]) {
    int32_t count = 0;
    for (int32_t direction = 0; direction < CLASSIC_MAX_BEAMS; direction++) {
        const uint8_t length = tile_beside(map, tiles, model.cell, direction, 1);
        const uint8_t swing = tile_beside(map, tiles, model.cell, direction, 2);
        if (length < SHORT_LENGTH || length > LONG_LENGTH) {
            continue;
        }
        Mark *beam = &beams[count++];
        *beam = model;
        beam->degrees = (uint16_t)(45 * direction);
        beam->range = (uint16_t)((length - SHORT_LENGTH + 1) * LENGTH_TILES * TILE_SIZE);
        if (swing >= FIRST_SHRINKING && swing <= LAST_GROWING) {
            beam->speed = (uint16_t)((1 + (swing - FIRST_SHRINKING) % 3 * 2) * BEATS_PER_SECOND);
            beam->starts_short = swing >= FIRST_GROWING;
        }
    }
    return count;
}

static bool is_free(const Map *map, int32_t column, int32_t row) {
    return map_contains(map, column, row) && !tile_is_wall(map_tile(map, column, row));
}

// Lengths are 3, 6 and 9 tiles, which is 2, 4 and 6 cells along a diagonal.
int32_t classic_door_cells(const Map *map, const Mark *beam,
                           int32_t cells[CLASSIC_MAX_DOOR_CELLS]) {
    const int32_t across = DIRECTIONS[beam->degrees / 45].across;
    const int32_t down = DIRECTIONS[beam->degrees / 45].down;
    const bool is_diagonal = across != 0 && down != 0;
    const int32_t steps = beam->range / TILE_SIZE * (is_diagonal ? 2 : 3) / 3;
    int32_t column = beam->cell % map->width;
    int32_t row = beam->cell / map->width;
    int32_t count = 0;
    for (int32_t i = 0; i <= steps && is_free(map, column, row); i++) {
        cells[count++] = map_cell(map, column, row);
        // Cells that met only at their corners would let a tee through.
        if (is_diagonal && i < steps && is_free(map, column + across, row)) {
            cells[count++] = map_cell(map, column + across, row);
        } else if (is_diagonal && i < steps && is_free(map, column, row + down)) {
            cells[count++] = map_cell(map, column, row + down);
        }
        column += across;
        row += down;
    }
    return count;
}
