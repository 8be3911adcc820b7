// Marks: the race tiles of a map. A cell may have several, and only the race mode uses them.
#pragma once

#include "shared/base/memory.h"

enum {
    MAP_MAX_MARKS = 1 << 20,
    MAP_MAX_EXITS = 1 << 14,
    MAX_WAYPOINTS = 30,
    MARK_NUMBERS = 256,
    MAX_SPEEDUP_ACCEL = 255 * 2500,
    MAX_SPEEDUP_LIMIT = 12000,
};

// X(NAME, name in maps). Packed maps store the position, so new ones go last.
// clang-format off
#define MARK_LIST(X) \
    X(START, start) \
    X(WAYPOINT, waypoint)                /* `number`, from 1 to MAX_WAYPOINTS */ \
    X(FINISH, finish) \
    X(SWITCHED_FREEZE, switched_freeze)  /* for `seconds` (0: as usual), while `number` is on */ \
    X(UNFREEZE, unfreeze) \
    X(DEEP_FREEZE, deep_freeze)          /* while `number` is on */ \
    X(DEEP_UNFREEZE, deep_unfreeze)      /* likewise */ \
    X(TELEPORT, teleport)                /* to an exit with its `number` */ \
    X(STILL_TELEPORT, still_teleport)    /* likewise, and the tee arrives at rest */ \
    X(EXIT, exit) \
    X(CHECKPOINT, checkpoint)            /* the tee remembers `number` */ \
    X(RECALL, recall)                    /* to the checkpoint exit that the tee remembers */ \
    X(STILL_RECALL, still_recall) \
    X(CHECKPOINT_EXIT, checkpoint_exit) \
    X(SPEEDUP, speedup)                  /* `degrees`, `accel` and `limit` */ \
    X(STOPPER, stopper)                  /* `ways` */ \
    X(HOOK_THROUGH, hook_through)        /* on a wall */ \
    X(SOLO, solo) \
    X(SOLO_END, solo_end) \
    X(SWITCH_ON, switch_on)              /* `number`, for `seconds` (0: for good) */ \
    X(SWITCH_OFF, switch_off) \
    X(DOOR, door)                        /* one cell of one; it stops tees while `number` is on */
// clang-format on

#define MARK_KIND(NAME, name) MARK_##NAME,
typedef enum { MARK_LIST(MARK_KIND) MARK_KIND_COUNT } MarkKind;
#undef MARK_KIND

// A set of kinds, a bit each.
typedef uint64_t MarkKindSet;
_Static_assert(MARK_KIND_COUNT <= 8 * sizeof(MarkKindSet), "widen MarkKindSet");

// Directions of travel.
enum { WAY_LEFT = 1, WAY_RIGHT = 2, WAY_UP = 4, WAY_DOWN = 8, ALL_WAYS = 15 };

// Members that a kind does not use are 0. Every switch starts on, and number 0 stays so.
typedef struct {
    int32_t cell; // row * width + column
    uint8_t kind, number, seconds;
    uint8_t ways;     // that a stopper stops
    uint16_t degrees; // clockwise from "right", below 360
    uint16_t limit;   // u/s; 0 for none
    int32_t accel;    // u/s²
} Mark;

typedef struct {
    const Mark *first, *end;
} MarkSpan;

// Add to `all`, and then call marks_finalise, which derives the rest.
typedef struct {
    LIST(Mark) all;       // by cell, then by kind
    LIST(Mark) exits;     // of both kinds
    int32_t switch_count; // 1 + the highest number that a switch sets; 0 for no switches
    MarkKindSet kinds;    // those that occur
} Marks;

// Sorts them, and drops repeats. Exits past MAP_MAX_EXITS lead nowhere.
void marks_finalise(Marks *marks);
void marks_copy(Marks *copy, const Marks *marks);
void marks_release(Marks *marks);
uint64_t marks_hash(uint64_t hash, const Marks *marks);

const char *mark_name(MarkKind kind);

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
