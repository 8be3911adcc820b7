// Marks: the race tiles of a map. A cell may have several. Only the race mode uses them, but for
// springs and portals.
#pragma once

#include "shared/base/memory.h"
#include "shared/map/mark_list.h"

enum {
    MAP_MAX_MARKS = 1 << 22,
    MAP_MAX_EXITS = 1 << 16,
    MAX_WAYPOINTS = 30,
    MARK_NUMBERS = 256,
    MAX_SPEEDUP_ACCEL = 255 * 2500,
    MAX_SPEEDUP_LIMIT = 12000,
    MAX_MOVER_SPEED = 228, // a tile a move, so that it skips no mover
    MAX_MACHINE_RANGE = 4000,
    MAX_JUMPS = 254,
};

#define MARK_KIND(NAME, ...) MARK_##NAME,
typedef enum { MARK_LIST(MARK_KIND) MARK_KIND_COUNT } MarkKind;
#undef MARK_KIND

// A set of kinds, a bit each.
typedef uint64_t MarkKindSet;
_Static_assert(MARK_KIND_COUNT <= 8 * sizeof(MarkKindSet), "widen MarkKindSet");

#define MARKS_OF_EVERY_MODE ((MarkKindSet)1 << MARK_SPRING | (MarkKindSet)1 << MARK_PORTAL)

// Directions of travel.
enum { WAY_LEFT = 1, WAY_RIGHT = 2, WAY_UP = 4, WAY_DOWN = 8, ALL_WAYS = 15 };

// How a speed-up treats the tee's speed in its direction.
typedef enum {
    SPEEDUP_PUSH,   // adds to it, up to the limit
    SPEEDUP_STEADY, // moves it toward the limit, from above too
    SPEEDUP_SET,    // makes it the limit at once, and takes all other speed
    SPEEDUP_CAP,    // adds to it, and cuts it to the limit at once
    SPEEDUP_STYLE_COUNT
} SpeedupStyle;

// Members that a kind does not use are 0. docs/maps.md says what each means to each kind.
typedef struct {
    int32_t cell; // row * width + column
    uint8_t kind;
    uint8_t number; // of a waypoint, an exit, a zone or a switch. Switch 0 is always on
    uint8_t seconds;
    uint8_t ways;
    uint16_t degrees; // clockwise from "right", below 360
    uint16_t limit;   // u/s; 0 for none
    int32_t accel;    // u/s²
    uint8_t style;    // a SpeedupStyle
    uint8_t weapon;   // WEAPON_NONE for any
    uint8_t jumps, minutes;
    uint16_t range; // u
    uint16_t speed; // u/s
    int16_t turn;   // degrees a second, clockwise
    bool not_ground : 1, main_axis : 1, held : 1, ground_only : 1, keeps_speed : 1;
    bool starts_short : 1, explodes : 1, harmless : 1, thaws : 1, through_walls : 1;
} Mark;

typedef struct {
    const Mark *first, *end;
} MarkSpan;

// Add to `all`, and then call map_finalise, which derives the rest.
typedef struct {
    LIST(Mark) all;       // by cell, then by kind
    LIST(Mark) exits;     // of both kinds
    int32_t switch_count; // 1 + the highest number that is ever off; 0 for no switches
    MarkKindSet kinds;    // those that occur
} Marks;

// Sorts them, and drops repeats. Exits past MAP_MAX_EXITS lead nowhere.
void marks_finalise(Marks *marks);
void marks_copy(Marks *copy, const Marks *marks);
void marks_release(Marks *marks);
uint64_t marks_hash(uint64_t hash, const Marks *marks);

const char *mark_name(MarkKind kind);

// Orders by cell, then kind, then properties; 0 for equal marks.
int mark_compare(const Mark *a, const Mark *b);

static inline bool marks_have(const Marks *marks, MarkKind kind) {
    return (marks->kinds >> kind & 1) != 0;
}

static inline MarkSpan marks_in_cell(const Marks *marks, int32_t cell) {
    if (marks->all.count == 0) {
        return (MarkSpan){NULL, NULL};
    }
    const Mark *first = marks->all.items;
    for (int32_t left = marks->all.count; left > 0;) {
        const int32_t half = left / 2;
        const bool before = first[half].cell < cell;
        first += before ? half + 1 : 0;
        left = before ? left - half - 1 : half;
    }
    const Mark *end = first;
    while (end < marks->all.items + marks->all.count && end->cell == cell) {
        end++;
    }
    return (MarkSpan){first, end};
}

// The first of that kind, or NULL.
static inline const Mark *mark_span_find(MarkSpan span, MarkKind kind) {
    for (const Mark *mark = span.first; mark != span.end; mark++) {
        if (mark->kind == kind) {
            return mark;
        }
    }
    return NULL;
}
