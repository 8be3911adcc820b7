// Machines: the marks that act at a distance, such as turrets. Where one is depends on nothing but
// the time, so its path is worked out once, with the map. Lengths are in whole units.
#pragma once

#include "shared/map/mark.h"

enum {
    MAP_MAX_MACHINES = 1 << 14,
    // Machines keep DDNet's clock, whose ticks are called beats here. They move on every seventh.
    BEATS_PER_SECOND = 50,
    BEATS_PER_MOVE = 7,
    NO_WALL = -1,
};

// A straight part of a path.
typedef struct {
    int32_t first_move;
    int32_t x, y; // before that move
    int32_t stride_x, stride_y;
} PathLeg;

// Where movers take something. After `end` moves it is as it was after `loop_start`.
typedef struct {
    int32_t first_leg, leg_count;
    int32_t loop_start, end;
} MoverPath;

typedef struct {
    Mark mark;
    MoverPath path;
    int32_t ahead, behind;            // from a freeze bullet's start to the walls, or NO_WALL
    int32_t left, top, right, bottom; // around all its places, widened by its `range`
} Machine;

typedef struct {
    LIST(Machine) all;
    LIST(MoverPath) pickup_paths; // in the pickups' order; empty if the map has no movers
    LIST(PathLeg) legs;
} Machines;

// `copy` must be empty.
void machines_copy(Machines *copy, const Machines *machines);
void machines_release(Machines *machines);

static inline bool mark_is_machine(MarkKind kind) {
    return kind == MARK_WEAPON_REMOVER || kind == MARK_FREEZE_LASER || kind == MARK_FREEZE_BULLET ||
           kind == MARK_TURRET || kind == MARK_DRAGGER;
}

// How much of a speed, in anything a second, falls to one move.
static inline int32_t per_move(int32_t per_second) {
    return (per_second * BEATS_PER_MOVE + BEATS_PER_SECOND / 2) / BEATS_PER_SECOND;
}

// Movers and freeze bullets go along the axis that is nearest to their `degrees`.
static inline void mark_axis(const Mark *mark, int32_t *across, int32_t *down) {
    const int32_t quarter = (mark->degrees + 45) / 90 % 4;
    *across = (quarter == 0) - (quarter == 2);
    *down = (quarter == 1) - (quarter == 3);
}
