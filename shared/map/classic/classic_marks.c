#include "shared/map/classic/classic_marks.h"

#include "shared/map/mark_limits.h"
#include "shared/map/placeable.h"

enum {
    OLD_HOOK_THROUGH = 6,
    SHORT_LENGTH = 210,
    LONG_LENGTH = 212,
    DOOR = 240,
    FIRST_WAYPOINT = 35,
    ONE_WAY_STOPPER = 60,
    TWO_WAY_STOPPER = 61,
    SWITCH_FREEZE = 9,
    TIMED_SWITCH_ON = 22,
    TIMED_SWITCH_OFF = 23,
};
enum { NUMBER_AT = 0, SWITCH_DELAY_AT = 3, FORCE_AT = 0, TOP_SPEED_AT = 1, ANGLE_AT = 4 };
enum { ACCEL_PER_FORCE = 2500, LIMIT_PER_TOP_SPEED = 10 };

// The tiles from `first` to `last` of one layer. ROLE_GAME stands for the front layer too.
typedef struct {
    LayerRole role;
    uint8_t first, last;
} TileRange;

// DDNet's tiles for each kind of mark. A zeroed range holds none.
static const TileRange TILES[][2] = {
    [MARK_START] = {{ROLE_GAME, 33, 33}},
    [MARK_WAYPOINT] = {{ROLE_GAME, FIRST_WAYPOINT, 59}},
    [MARK_FINISH] = {{ROLE_GAME, 34, 34}},
    [MARK_SWITCHED_FREEZE] = {{ROLE_SWITCH, SWITCH_FREEZE, SWITCH_FREEZE}},
    [MARK_UNFREEZE] = {{ROLE_GAME, 11, 11}},
    [MARK_DEEP_FREEZE] = {{ROLE_GAME, 12, 12}, {ROLE_SWITCH, 12, 12}},
    [MARK_DEEP_UNFREEZE] = {{ROLE_GAME, 13, 13}, {ROLE_SWITCH, 13, 13}},
    [MARK_TELEPORT] = {{ROLE_TELE, 26, 26}},
    [MARK_STILL_TELEPORT] = {{ROLE_TELE, 10, 10}},
    [MARK_EXIT] = {{ROLE_TELE, 27, 27}},
    [MARK_CHECKPOINT] = {{ROLE_TELE, 29, 29}},
    [MARK_RECALL] = {{ROLE_TELE, 31, 31}},
    [MARK_STILL_RECALL] = {{ROLE_TELE, 63, 63}},
    [MARK_CHECKPOINT_EXIT] = {{ROLE_TELE, 30, 30}},
    [MARK_SPEEDUP] = {{ROLE_SPEEDUP, 28, 29}},
    [MARK_STOPPER] = {{ROLE_GAME, ONE_WAY_STOPPER, 62}},
    [MARK_HOOK_THROUGH] = {{ROLE_GAME, 5, 5}, {ROLE_GAME, 66, 66}},
    [MARK_SOLO] = {{ROLE_GAME, 21, 21}},
    [MARK_SOLO_END] = {{ROLE_GAME, 22, 22}},
    [MARK_SWITCH_ON] = {{ROLE_SWITCH, TIMED_SWITCH_ON, TIMED_SWITCH_ON}, {ROLE_SWITCH, 24, 24}},
    [MARK_SWITCH_OFF] = {{ROLE_SWITCH, TIMED_SWITCH_OFF, TIMED_SWITCH_OFF}, {ROLE_SWITCH, 25, 25}},
    [MARK_DOOR] = {{0}}, // made from several tiles, by classic_marks_finish
};
ASSERT_ROWS(TILES, MARK_KIND_COUNT);

// MARK_KIND_COUNT if the tile is no mark.
static MarkKind kind_of(LayerRole role, uint8_t tile) {
    role = role == ROLE_FRONT ? ROLE_GAME : role;
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        for (int32_t i = 0; i < COUNT_OF(TILES[kind]); i++) {
            const TileRange range = TILES[kind][i];
            if (range.role == role && tile >= range.first && tile <= range.last) {
                return kind;
            }
        }
    }
    return MARK_KIND_COUNT;
}

static void add(ClassicMarks *marks, Mark mark) {
    marks->failed = marks->failed || !mark_add(marks->map, mark, marks->error);
}

static uint8_t number_of(LayerRole role, TileRun run) {
    return role == ROLE_TELE || role == ROLE_SWITCH ? run.bytes[NUMBER_AT] : 0;
}

static Mark mark_of(MarkKind kind, LayerRole role, TileRun run) {
    Mark mark = {.kind = (uint8_t)kind};
    if (kind == MARK_WAYPOINT) {
        mark.number = (uint8_t)(run.tile - FIRST_WAYPOINT + 1);
    } else if (kind == MARK_STOPPER) {
        mark.ways = run.tile == ONE_WAY_STOPPER   ? WAY_DOWN
                    : run.tile == TWO_WAY_STOPPER ? WAY_UP | WAY_DOWN
                                                  : ALL_WAYS;
        mark = mark_flipped(mark, classic_cell_flags(run.flags));
    } else if (kind == MARK_SPEEDUP) {
        const int32_t angle = (int16_t)(run.bytes[ANGLE_AT] | run.bytes[ANGLE_AT + 1] << 8);
        mark.degrees = (uint16_t)((angle % 360 + 360) % 360);
        mark.accel = ACCEL_PER_FORCE * run.bytes[FORCE_AT];
        mark.limit = (uint16_t)(LIMIT_PER_TOP_SPEED * run.bytes[TOP_SPEED_AT]);
    } else if (mark_range(kind, MARK_FIELD_NUMBER).max > 0) {
        mark.number = number_of(role, run);
    }
    return mark;
}

// Such as a switch for number 0, or a speed-up with no force.
static bool does_nothing(const Mark *mark) {
    return mark->number < mark_range(mark->kind, MARK_FIELD_NUMBER).min ||
           (mark->kind == MARK_SPEEDUP && mark->accel == 0);
}

static bool defer_cell(ClassicMarks *marks, TileRun run, int32_t cell) {
    const bool is_main = marks->role == ROLE_GAME || marks->role == ROLE_FRONT;
    const bool is_door = run.tile == DOOR || (run.tile >= SHORT_LENGTH && run.tile <= LONG_LENGTH);
    if (is_door ? !is_main && marks->role != ROLE_SWITCH
                : !is_main || run.tile != OLD_HOOK_THROUGH) {
        return false;
    }
    if (marks->tiles == NULL) {
        marks->tiles = NEW_ARRAY(uint8_t, marks->map->width * marks->map->height);
        marks->numbers = NEW_ARRAY(uint8_t, marks->map->width * marks->map->height);
    }
    marks->tiles[cell] = run.tile;
    marks->numbers[cell] = number_of(marks->role, run);
    return true;
}

bool classic_marks_add_cell(ClassicMarks *marks, TileRun run, int32_t cell) {
    if (marks->failed || defer_cell(marks, run, cell)) {
        return true;
    }
    const MarkKind kind = kind_of(marks->role, run.tile);
    if (kind == MARK_KIND_COUNT ||
        (kind == MARK_HOOK_THROUGH && !tile_is_wall((Tile)marks->map->tiles[cell]))) {
        return false;
    }
    Mark mark = mark_of(kind, marks->role, run);
    mark.cell = cell;
    const bool is_timed =
        marks->role == ROLE_SWITCH &&
        (run.tile == SWITCH_FREEZE || run.tile == TIMED_SWITCH_ON || run.tile == TIMED_SWITCH_OFF);
    const uint8_t delay = is_timed ? run.bytes[SWITCH_DELAY_AT] : 0;
    if (does_nothing(&mark) || (kind == MARK_SWITCHED_FREEZE && delay == 0)) {
        return true;
    }
    // With no delay, DDNet's switch holds only while it is touched. A second is our shortest.
    mark.seconds = is_timed ? MAX(delay, 1) : 0;
    add(marks, mark);
    return !is_timed || delay > 0;
}

static bool is_inside(const Map *map, int32_t column, int32_t row) {
    return column >= 0 && row >= 0 && column < map->width && row < map->height;
}

static uint8_t tile_at(const ClassicMarks *marks, int32_t column, int32_t row) {
    return is_inside(marks->map, column, row) ? marks->tiles[map_cell(marks->map, column, row)] : 0;
}

static bool add_door_cell(ClassicMarks *marks, int32_t column, int32_t row, uint8_t number) {
    const Map *map = marks->map;
    const bool fits = is_inside(map, column, row) && !tile_is_wall(map_tile(map, column, row));
    if (fits) {
        add(marks, (Mark){map_cell(map, column, row), MARK_DOOR, .number = number});
    }
    return fits;
}

// Lengths are 3, 6 and 9 tiles, which is 2, 4 and 6 cells along a diagonal.
static void add_beam(ClassicMarks *marks, int32_t column, int32_t row, int32_t across,
                     int32_t down) {
    const uint8_t length = tile_at(marks, column + across, row + down);
    if (length < SHORT_LENGTH || length > LONG_LENGTH) {
        return;
    }
    const uint8_t number = marks->numbers[map_cell(marks->map, column, row)];
    const bool is_diagonal = across != 0 && down != 0;
    const int32_t steps = (length - SHORT_LENGTH + 1) * (is_diagonal ? 2 : 3);
    for (int32_t i = 0; i <= steps && add_door_cell(marks, column, row, number); i++) {
        // Cells that met only at their corners would let a tee through.
        if (is_diagonal && i < steps && !add_door_cell(marks, column + across, row, number)) {
            add_door_cell(marks, column, row + down, number);
        }
        column += across;
        row += down;
    }
}

// The old tile opens the wall beside it to a hook from its side, and ours opens it to all. So one
// that lies over a wall counts only where a hook could have come through that wall.
static void open_wall(ClassicMarks *marks, int32_t column, int32_t row, int32_t across,
                      int32_t down) {
    const Map *map = marks->map;
    const bool is_reached = !tile_is_wall(map_tile(map, column, row)) ||
                            tile_at(marks, column - across, row - down) == OLD_HOOK_THROUGH;
    if (is_reached && (across == 0) != (down == 0) && is_inside(map, column + across, row + down) &&
        tile_is_wall(map_tile(map, column + across, row + down))) {
        add(marks, (Mark){map_cell(map, column + across, row + down), .kind = MARK_HOOK_THROUGH});
    }
}

bool classic_marks_finish(ClassicMarks *marks) {
    const int32_t width = marks->map->width;
    const int32_t area = marks->tiles != NULL ? width * marks->map->height : 0;
    for (int32_t cell = 0; cell < area && !marks->failed; cell++) {
        const uint8_t tile = marks->tiles[cell];
        for (int32_t i = 0; i < 9 && (tile == DOOR || tile == OLD_HOOK_THROUGH); i++) {
            (tile == DOOR ? add_beam : open_wall)(marks, cell % width, cell / width, i % 3 - 1,
                                                  i / 3 - 1);
        }
    }
    free(marks->tiles);
    free(marks->numbers);
    return !marks->failed;
}
