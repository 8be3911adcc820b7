#include "shared/map/mark_limits.h"

#include <math.h>

enum { LAST_NUMBER = MARK_NUMBERS - 1, DEFAULT_ACCEL = 10000 };

// The fields of each kind of mark: {min, max, default}. Those that it does not use are all 0.
#define NUMBER(min, max, default_value) [MARK_FIELD_NUMBER] = {min, max, default_value}
#define SECONDS [MARK_FIELD_SECONDS] = {0, UINT8_MAX, 0}
static const MarkRange RANGES[][MARK_FIELD_COUNT] = {
    [MARK_START] = {{0}},
    [MARK_WAYPOINT] = {NUMBER(1, MAX_WAYPOINTS, 1)},
    [MARK_FINISH] = {{0}},
    [MARK_SWITCHED_FREEZE] = {NUMBER(0, LAST_NUMBER, 0), SECONDS},
    [MARK_UNFREEZE] = {{0}},
    [MARK_DEEP_FREEZE] = {NUMBER(0, LAST_NUMBER, 0)},
    [MARK_DEEP_UNFREEZE] = {NUMBER(0, LAST_NUMBER, 0)},
    [MARK_TELEPORT] = {NUMBER(1, LAST_NUMBER, 1)},
    [MARK_STILL_TELEPORT] = {NUMBER(1, LAST_NUMBER, 1)},
    [MARK_EXIT] = {NUMBER(1, LAST_NUMBER, 1)},
    [MARK_CHECKPOINT] = {NUMBER(1, LAST_NUMBER, 1)},
    [MARK_RECALL] = {{0}},
    [MARK_STILL_RECALL] = {{0}},
    [MARK_CHECKPOINT_EXIT] = {NUMBER(1, LAST_NUMBER, 1)},
    [MARK_SPEEDUP] = {[MARK_FIELD_DEGREES] = {0, 359, 0},
                      [MARK_FIELD_LIMIT] = {0, MAX_SPEEDUP_LIMIT, 0},
                      [MARK_FIELD_ACCEL] = {1, MAX_SPEEDUP_ACCEL, DEFAULT_ACCEL}},
    [MARK_STOPPER] = {[MARK_FIELD_WAYS] = {1, ALL_WAYS, ALL_WAYS}},
    [MARK_HOOK_THROUGH] = {{0}},
    [MARK_SOLO] = {{0}},
    [MARK_SOLO_END] = {{0}},
    [MARK_SWITCH_ON] = {NUMBER(1, LAST_NUMBER, 1), SECONDS},
    [MARK_SWITCH_OFF] = {NUMBER(1, LAST_NUMBER, 1), SECONDS},
    [MARK_DOOR] = {NUMBER(0, LAST_NUMBER, 1)},
};
ASSERT_ROWS(RANGES, MARK_KIND_COUNT);

MarkRange mark_range(MarkKind kind, MarkField field) {
    return RANGES[kind][field];
}

const char *mark_field_name(MarkField field) {
    static const char *const NAMES[MARK_FIELD_COUNT] = {"number",  "seconds", "ways",
                                                        "degrees", "limit",   "accel"};
    return NAMES[field];
}

const char *mark_way_name(int32_t way) {
    return way == WAY_LEFT ? "left" : way == WAY_RIGHT ? "right" : way == WAY_UP ? "up" : "down";
}

int32_t mark_get(const Mark *mark, MarkField field) {
    const int32_t values[MARK_FIELD_COUNT] = {mark->number,  mark->seconds, mark->ways,
                                              mark->degrees, mark->limit,   mark->accel};
    return values[field];
}

static void set_field(Mark *mark, MarkField field, int32_t value) {
    mark->number = field == MARK_FIELD_NUMBER ? (uint8_t)value : mark->number;
    mark->seconds = field == MARK_FIELD_SECONDS ? (uint8_t)value : mark->seconds;
    mark->ways = field == MARK_FIELD_WAYS ? (uint8_t)value : mark->ways;
    mark->degrees = field == MARK_FIELD_DEGREES ? (uint16_t)value : mark->degrees;
    mark->limit = field == MARK_FIELD_LIMIT ? (uint16_t)value : mark->limit;
    mark->accel = field == MARK_FIELD_ACCEL ? value : mark->accel;
}

Mark mark_default(MarkKind kind) {
    Mark mark = {.kind = (uint8_t)kind};
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        set_field(&mark, field, mark_range(kind, field).default_value);
    }
    return mark;
}

bool mark_set(Mark *mark, MarkField field, double value, Error *error) {
    const MarkRange range = mark_range(mark->kind, field);
    if (value != floor(value) || value < range.min || value > range.max) {
        return FAIL(error, "the %s's \"%s\" must be a whole number from %d to %d",
                    mark_name(mark->kind), mark_field_name(field), range.min, range.max);
    }
    set_field(mark, field, (int32_t)value);
    return true;
}

bool mark_add(Map *map, Mark mark, Error *error) {
    if (mark.cell < 0 || mark.cell >= map->width * map->height) {
        return FAIL(error, "a mark lies outside the map");
    }
    if (map->marks.all.count == MAP_MAX_MARKS) {
        return FAIL(error, "more than %d race marks", MAP_MAX_MARKS);
    }
    *LIST_ADD(map->marks.all) = mark;
    return true;
}

// The exits, and how many a loop over the marks has seen so far.
typedef struct {
    bool has_number[MARK_NUMBERS];
    int32_t passed;
} Exits;

static bool is_in_wall(const Map *map, const Mark *mark) {
    return tile_is_wall((Tile)map->tiles[mark->cell]);
}

static Exits find_exits(const Map *map) {
    Exits exits = {0};
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *mark = &map->marks.exits.items[i];
        exits.has_number[mark->number] |= mark->kind == MARK_EXIT && !is_in_wall(map, mark);
    }
    return exits;
}

// NULL for a valid mark.
static const char *error_of(const Map *map, const Mark *mark, Exits *exits) {
    _Static_assert(MAP_MAX_EXITS == 16384, "the message names it");
    if (mark->kind == MARK_EXIT || mark->kind == MARK_CHECKPOINT_EXIT) {
        return ++exits->passed > MAP_MAX_EXITS ? "past the limit of 16384 exits"
               : is_in_wall(map, mark)         ? "inside a wall"
                                               : NULL;
    }
    const bool needs_exit = mark->kind == MARK_TELEPORT || mark->kind == MARK_STILL_TELEPORT;
    return needs_exit && !exits->has_number[mark->number] ? "without an exit of that number" : NULL;
}

bool marks_check(const Map *map, Error *error) {
    Exits exits = find_exits(map);
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        const char *fault = error_of(map, mark, &exits);
        if (fault != NULL) {
            return FAIL(error, "%s %d at column %d, row %d is %s", mark_name(mark->kind),
                        mark->number, mark->cell % map->width, mark->cell / map->width, fault);
        }
    }
    return true;
}

void marks_remove_invalid(Map *map) {
    Exits exits = find_exits(map);
    bool is_noted[MARK_KIND_COUNT][MARK_NUMBERS] = {0};
    int32_t kept = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark mark = map->marks.all.items[i];
        const char *fault = error_of(map, &mark, &exits);
        if (fault == NULL) {
            map->marks.all.items[kept++] = mark;
        } else if (!is_noted[mark.kind][mark.number]) {
            is_noted[mark.kind][mark.number] = true;
            map_note_unsupported(map, "%s %d %s", mark_name(mark.kind), mark.number, fault);
        }
    }
    map->marks.all.count = kept;
    marks_finalise(&map->marks);
}
