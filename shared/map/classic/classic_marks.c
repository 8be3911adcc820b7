#include "shared/map/classic/classic_marks.h"

#include "shared/map/classic/classic_beams.h"
#include "shared/map/mark_limits.h"
#include "shared/map/placeable.h"

enum { OLD_HOOK_THROUGH = 6, GROUND_JUMP_ONLY = 255, SETTING_FORCE = 255 };
enum { NUMBER_AT = 0, SWITCH_FLAGS_AT = 2, DELAY_AT = 3 };
enum { FORCE_AT = 0, MAX_SPEED_AT = 1, ANGLE_AT = 4 };
enum {
    ACCEL_PER_FORCE = BEATS_PER_SECOND * BEATS_PER_SECOND,
    MAX_SPEED_SCALE = 5,
    UNLIMITED_CAP = 5940, // u/s: the speed at which DDNet's slowdown lets a tee travel fastest
};

// What the `delay` of a switch layer's tile holds.
typedef enum {
    DELAY_UNUSED,
    DELAY_SECONDS,
    DELAY_MINUTES, // and its `number` holds seconds
    DELAY_JUMPS,
    DELAY_HIT_WEAPON,
    DELAY_TELEPORT_WEAPON,
} DelayMeaning;

// A DDNet tile, or all from `first` to `last`.
typedef struct {
    int32_t roles; // a bit for each layer in which it has this meaning
    uint8_t first, last;
    bool needs_wall;
    bool is_beam; // it makes one toward each length marker beside it
    DelayMeaning delay;
    Mark mark; // as it is when the tile is not turned
} ClassicTile;

// The words of the column DDNET in mark_list.h.
enum { IN_MAIN = 1 << ROLE_GAME | 1 << ROLE_FRONT, IN_ANY = IN_MAIN | 1 << ROLE_SWITCH };
#define GAME(...)                                                                                  \
    { .roles = 1 << ROLE_GAME, .first = __VA_ARGS__ }
#define MAIN(...)                                                                                  \
    { .roles = IN_MAIN, .first = __VA_ARGS__ }
#define ANY(...)                                                                                   \
    { .roles = IN_ANY, .first = __VA_ARGS__ }
#define BEAM(...)                                                                                  \
    { .roles = IN_ANY, .is_beam = true, .first = __VA_ARGS__ }
#define OVER_WALL(...)                                                                             \
    { .roles = 1 << ROLE_FRONT, .needs_wall = true, .first = __VA_ARGS__ }
#define TELE(...)                                                                                  \
    { .roles = 1 << ROLE_TELE, .first = __VA_ARGS__ }
#define SPEEDUP(...)                                                                               \
    { .roles = 1 << ROLE_SPEEDUP, .first = __VA_ARGS__ }
#define SWITCH(...)                                                                                \
    { .roles = 1 << ROLE_SWITCH, .first = __VA_ARGS__ }
#define TUNE(...)                                                                                  \
    { .roles = 1 << ROLE_TUNE, .first = __VA_ARGS__ }
#define NO_TILE                                                                                    \
    { 0 }
#define DDNET(...)                                                                                 \
    (const ClassicTile[]) {                                                                        \
        __VA_ARGS__, {                                                                             \
            0                                                                                      \
        }                                                                                          \
    }
#define ROW(NAME, name, has, ddnet, look) ddnet,
static const ClassicTile *const TILES[MARK_KIND_COUNT] = {MARK_LIST(ROW)};

// The first that fits, with its kind in `mark`; or one whose `roles` are 0.
static ClassicTile find_tile(LayerRole role, uint8_t number, bool is_wall) {
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        for (const ClassicTile *tile = TILES[kind]; tile->roles != 0; tile++) {
            if ((tile->roles >> role & 1) != 0 && number >= tile->first &&
                number <= MAX(tile->first, tile->last) && (is_wall || !tile->needs_wall)) {
                ClassicTile found = *tile;
                found.mark.kind = (uint8_t)kind;
                return found;
            }
        }
    }
    return (ClassicTile){0};
}

// Clockwise; or -1 for flags that mirror the tile.
static int32_t quarter_turns(uint8_t flags) {
    return flags == 0 ? 0 : flags == 8 ? 1 : flags == 3 ? 2 : flags == 11 ? 3 : -1;
}

// Returns whether the mark does anything. So do the next two.
static bool turn(Mark *mark, uint8_t flags) {
    const int32_t turns = quarter_turns(flags);
    if (mark->kind == MARK_FREEZE_BULLET) {
        mark->degrees = (uint16_t)((450 - 90 * (turns < 0 ? 3 : turns)) % 360);
    } else if (mark->kind == MARK_MOVER && turns < 0) {
        mark->speed = 0;
    } else if (mark->kind == MARK_MOVER || (mark->ways != 0 && mark->ways != ALL_WAYS)) {
        *mark = mark_flipped(*mark, classic_cell_flags(flags));
        return turns >= 0 || mark->kind == MARK_STOPPER;
    }
    return true;
}

static bool read_speedup(Mark *mark, const uint8_t *bytes) {
    const int32_t angle = (int16_t)(bytes[ANGLE_AT] | bytes[ANGLE_AT + 1] << 8);
    const int32_t limit = bytes[MAX_SPEED_AT] * BEATS_PER_SECOND / MAX_SPEED_SCALE;
    mark->degrees = (uint16_t)((angle % 360 + 360) % 360);
    mark->accel = ACCEL_PER_FORCE * bytes[FORCE_AT];
    if (mark->style == SPEEDUP_CAP) {
        mark->limit = (uint16_t)(limit > 0 ? limit : UNLIMITED_CAP);
    } else if (limit > 0 && bytes[FORCE_AT] == SETTING_FORCE) {
        mark->style = SPEEDUP_SET;
        mark->limit = (uint16_t)(limit - limit % BEATS_PER_SECOND);
    } else if (limit > 0) {
        mark->style = SPEEDUP_STEADY;
        mark->limit = (uint16_t)MAX(limit, BEATS_PER_SECOND);
    }
    return mark->accel > 0;
}

static bool read_delay(Mark *mark, DelayMeaning meaning, const uint8_t *bytes) {
    static const Weapon HIT[] = {WEAPON_HAMMER, WEAPON_NONE, WEAPON_PULLER, WEAPON_GRENADE,
                                 WEAPON_LASER};
    static const Weapon TELEPORT[] = {WEAPON_NONE, WEAPON_PISTOL, WEAPON_GRENADE, WEAPON_LASER};
    const uint8_t delay = bytes[DELAY_AT];
    switch (meaning) {
    case DELAY_SECONDS:
        mark->seconds = delay;
        return delay > 0 || mark->held;
    case DELAY_MINUTES:
        mark->minutes = delay;
        mark->seconds = bytes[NUMBER_AT];
        return delay > 0 || mark->seconds > 0;
    case DELAY_JUMPS:
        mark->ground_only = delay == GROUND_JUMP_ONLY;
        mark->jumps = mark->ground_only ? 1 : delay;
        return true;
    case DELAY_HIT_WEAPON:
        mark->weapon = (uint8_t)(delay < COUNT_OF(HIT) ? HIT[delay] : WEAPON_NONE);
        return mark->weapon != WEAPON_NONE;
    case DELAY_TELEPORT_WEAPON:
        mark->weapon = (uint8_t)(delay < COUNT_OF(TELEPORT) ? TELEPORT[delay] : WEAPON_NONE);
        return delay < COUNT_OF(TELEPORT);
    default:
        return true;
    }
}

// Returns whether the mark does anything.
static bool read_properties(ClassicTile *tile, LayerRole role, TileRun run) {
    Mark *mark = &tile->mark;
    const Mark usual = mark_default(mark->kind);
    const MarkRange numbers = mark_range(mark->kind, MARK_FIELD_NUMBER);
    const bool is_main = (IN_MAIN >> role & 1) != 0;
    mark->range = usual.range;
    if (mark->kind == MARK_WAYPOINT) {
        mark->number = (uint8_t)(run.tile - tile->first + 1);
    } else if (numbers.max > 0 && !is_main) {
        mark->number = run.bytes[NUMBER_AT];
    }
    if (mark->kind == MARK_FREEZE_BULLET) {
        mark->speed = usual.speed;
        mark->harmless = role == ROLE_SWITCH && mark->number == 0;
    }
    return mark->number >= numbers.min && (role != ROLE_SPEEDUP || read_speedup(mark, run.bytes)) &&
           (role != ROLE_SWITCH || read_delay(mark, tile->delay, run.bytes)) &&
           turn(mark, role == ROLE_SWITCH ? run.bytes[SWITCH_FLAGS_AT] : run.flags);
}

static void add(Map *map, Mark mark) {
    Error error;
    if (!mark_add(map, mark, &error)) {
        map_note_unsupported(map, "%s", error.text);
    }
}

static void add_beams(ClassicMarks *marks, Mark model) {
    Mark beams[CLASSIC_MAX_BEAMS];
    const int32_t count = classic_beams_find(marks->map, marks->tiles, model, beams);
    for (int32_t i = 0; i < count; i++) {
        if (model.kind != MARK_DOOR) {
            add(marks->map, beams[i]);
        } else if (marks->doors.count < MAP_MAX_MARKS) {
            *LIST_ADD(marks->doors) = beams[i];
        }
    }
}

void classic_marks_add_cell(ClassicMarks *marks, TileRun run, int32_t cell) {
    Map *map = marks->map;
    const Tile under = (Tile)map->tiles[cell];
    marks->has_switch_numbers |= marks->role == ROLE_SWITCH && run.bytes[NUMBER_AT] > 0;
    if ((IN_MAIN >> marks->role & 1) != 0 && run.tile == OLD_HOOK_THROUGH) {
        if (marks->old_hook_through == NULL) {
            marks->old_hook_through = NEW_ARRAY(bool, map->width * map->height);
        }
        marks->old_hook_through[cell] = true;
    }
    ClassicTile tile = find_tile(marks->role, run.tile, tile_is_wall(under));
    Mark *mark = &tile.mark;
    mark->cell = cell;
    // In DDNet, freeze wins over an unfreeze tile in the other layer.
    if (tile.roles == 0 || !read_properties(&tile, marks->role, run) ||
        (mark->kind == MARK_UNFREEZE && under == TILE_FREEZE)) {
        return;
    }
    if (tile.is_beam) {
        add_beams(marks, *mark);
        return;
    }
    add(map, *mark);
    if (tile.delay == DELAY_HIT_WEAPON && mark->weapon == WEAPON_GRENADE) {
        mark->weapon = WEAPON_PISTOL;
        add(map, *mark);
    }
}

// The old tile opens the wall beside it to a hook that comes from its side.
static void add_old_hook_through(const ClassicMarks *marks, int32_t cell) {
    Map *map = marks->map;
    const int32_t column = cell % map->width;
    const int32_t row = cell / map->width;
    const bool *has = marks->old_hook_through;
    const int32_t ways = (has[map_cell(map, column - 1, row)] ? WAY_RIGHT : 0) |
                         (has[map_cell(map, column + 1, row)] ? WAY_LEFT : 0) |
                         (has[map_cell(map, column, row - 1)] ? WAY_DOWN : 0) |
                         (has[map_cell(map, column, row + 1)] ? WAY_UP : 0);
    if (ways == ALL_WAYS) {
        add(map, (Mark){cell, .kind = MARK_HOOK_THROUGH});
    } else if (ways != 0) {
        add(map, (Mark){cell, MARK_HOOK_THROUGH, .ways = (uint8_t)ways, .main_axis = true});
    }
}

static bool is_door_blocked(const Map *map, int32_t cell) {
    return !tile_is_open((Tile)map->tiles[cell]) ||
           mark_span_find(marks_in_cell(&map->marks, cell), MARK_LASER_BLOCKER) != NULL;
}

static void add_doors(ClassicMarks *marks) {
    Map *map = marks->map;
    marks_finalise(&map->marks);
    int32_t kept = 0;
    for (int32_t i = 0; i < marks->doors.count; i++) {
        if (!is_door_blocked(map, marks->doors.items[i].cell)) {
            marks->doors.items[kept++] = marks->doors.items[i];
        }
    }
    for (int32_t i = 0; i < kept; i++) {
        const Mark *door = &marks->doors.items[i];
        int32_t cells[CLASSIC_MAX_DOOR_CELLS];
        const int32_t count = classic_door_cells(map, door, cells);
        for (int32_t j = 0; j < count; j++) {
            add(map, (Mark){cells[j], MARK_DOOR, door->number, .not_ground = door->not_ground});
        }
    }
}

void classic_marks_finish(ClassicMarks *marks) {
    const Map *map = marks->map;
    if (marks->doors.count > 0 && marks->has_switch_numbers) {
        add_doors(marks);
    }
    const int32_t area = marks->old_hook_through != NULL ? map->width * map->height : 0;
    for (int32_t cell = 0; cell < area; cell++) {
        if (tile_is_wall((Tile)map->tiles[cell])) {
            add_old_hook_through(marks, cell);
        }
    }
    free(marks->old_hook_through);
    free(marks->doors.items);
}
