#include "shared/map/mark_limits.h"
#include "shared/map/map_finalise.h"

#include <math.h>

// The words of the column HAS in mark_list.h. Fields that a kind does not use are all 0.
#define FIELD(NAME, min, max, default_value) [MARK_FIELD_##NAME] = {min, max, default_value}
#define NOTHING FIELD(NUMBER, 0, 0, 0)
#define NUMBER(min, max, default_value) FIELD(NUMBER, min, max, default_value)
#define NUMBERED NUMBER(1, MARK_NUMBERS - 1, 1)
#define SWITCHED NUMBER(0, MARK_NUMBERS - 1, 0)
#define SECONDS FIELD(SECONDS, 0, UINT8_MAX, 0)
#define DEGREES FIELD(DEGREES, 0, 359, 0)
#define RANGE(default_value) FIELD(RANGE, 1, MAX_MACHINE_RANGE, default_value)
#define FLAG(NAME) FIELD(NAME, 0, 1, 0)
#define HAS(...) __VA_ARGS__
#define ROW(NAME, name, has, ...) {has},
static const MarkRange RANGES[MARK_KIND_COUNT][MARK_FIELD_COUNT] = {MARK_LIST(ROW)};

MarkRange mark_range(MarkKind kind, MarkField field) {
    return RANGES[kind][field];
}

const char *mark_field_name(MarkField field) {
#define FIELD_NAME(NAME, member, type) #member,
    static const char *const NAMES[MARK_FIELD_COUNT] = {MARK_FIELD_LIST(FIELD_NAME)};
    return NAMES[field];
}

static const char *style_name(int32_t style) {
    static const char *const NAMES[SPEEDUP_STYLE_COUNT] = {"push", "steady", "set", "cap"};
    return NAMES[style];
}

static const char *weapon_choice_name(int32_t weapon) {
    return weapon == WEAPON_NONE ? "any" : weapon_name((Weapon)weapon);
}

Property mark_property(MarkKind kind, MarkField field) {
#define FIELD_TYPE(NAME, member, type) PROPERTY_##type,
    static const PropertyType TYPES[MARK_FIELD_COUNT] = {MARK_FIELD_LIST(FIELD_TYPE)};
    return (Property){mark_field_name(field), TYPES[field], RANGES[kind][field].min,
                      RANGES[kind][field].max,
                      field == MARK_FIELD_STYLE ? style_name : weapon_choice_name};
}

const char *mark_way_name(int32_t way) {
    return way == WAY_LEFT ? "left" : way == WAY_RIGHT ? "right" : way == WAY_UP ? "up" : "down";
}

int32_t mark_get(const Mark *mark, MarkField field) {
#define GET(NAME, member, type)                                                                    \
    case MARK_FIELD_##NAME:                                                                        \
        return mark->member;
    switch (field) {
        MARK_FIELD_LIST(GET)
    default:
        return 0;
    }
}

// __typeof__ cannot take a bit-field.
#define AS_FLAG(member) (value != 0)
#define AS_NUMBER(member) (__typeof__(mark->member))value
#define AS_CHOICE AS_NUMBER
#define AS_WAYS AS_NUMBER
#define SET(NAME, member, type)                                                                    \
    case MARK_FIELD_##NAME:                                                                        \
        mark->member = AS_##type(member);                                                          \
        break;

static void set_field(Mark *mark, MarkField field, int32_t value) {
    switch (field) {
        MARK_FIELD_LIST(SET)
    default:
        break;
    }
}

bool mark_field_is_original(MarkKind kind, MarkField field) {
    return kind <= MARK_DOOR && kind != MARK_HOOK_THROUGH && field <= MARK_FIELD_ACCEL &&
           mark_range(kind, field).max > 0;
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

static bool is_blocked(const Map *map, const Mark *mark) {
    return map->settings.ddnet_rules == 0 && tile_is_wall((Tile)map->tiles[mark->cell]);
}

static Exits find_exits(const Map *map) {
    Exits exits = {0};
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *mark = &map->marks.exits.items[i];
        exits.has_number[mark->number] |= mark->kind == MARK_EXIT && !is_blocked(map, mark);
    }
    return exits;
}

// NULL for a valid mark.
static const char *error_of(const Map *map, const Mark *mark, Exits *exits) {
    _Static_assert(MAP_MAX_EXITS == 65536, "the message names it");
    if (mark->kind == MARK_EXIT || mark->kind == MARK_CHECKPOINT_EXIT) {
        return ++exits->passed > MAP_MAX_EXITS ? "past the limit of 65536 exits"
               : is_blocked(map, mark)         ? "inside a wall"
                                               : NULL;
    }
    if (mark->kind == MARK_PORTAL) {
        return tile_is_wall((Tile)map->tiles[mark->cell]) ? "inside a wall"
               : portals_have_number(&map->portals, mark->number)
                   ? NULL
                   : "not one of two separate rectangles with that number";
    }
    const bool needs_exit = mark->kind == MARK_TELEPORT || mark->kind == MARK_STILL_TELEPORT ||
                            mark->kind == MARK_SHOT_TELEPORT || mark->kind == MARK_HOOK_TELEPORT;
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
    int32_t kept = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark mark = map->marks.all.items[i];
        if (error_of(map, &mark, &exits) == NULL) {
            map->marks.all.items[kept++] = mark;
        }
    }
    if (exits.passed > MAP_MAX_EXITS) {
        map_note_unsupported(map, "exits past the limit of %d", MAP_MAX_EXITS);
    }
    if (kept < map->marks.all.count) {
        map->marks.all.count = kept;
        map_finalise(map);
    }
}
