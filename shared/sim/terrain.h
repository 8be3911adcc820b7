// Collision of points, rays and boxes with the map's tiles.
#pragma once

#include "shared/sim/step_move.h"
#include "shared/sim/tuning.h"

_Static_assert(TILE == TILE_SIZE * UNIT, "a tile is a power of two");

// A square reaching `before` left of and above its centre, and up to `after` right and below.
typedef struct {
    Fixed before, after;
} CollisionShape;

#define TEE_SHAPE ((CollisionShape){14 * UNIT, 15 * UNIT})

typedef struct {
    Vec end;      // the goal, or the last free point before a wall
    Tile tile;    // the wall, or TILE_AIR
    bool side;    // it was hit from the left or right
    int32_t cell; // the wall's
} RayHit;

// What stops a ray. Where a mark does, the ray's `tile` is TILE_UNHOOKABLE.
typedef enum {
    RAY_PLAIN,         // walls
    RAY_RACE_HOOK_TIP, // walls that are not hook-through
    RAY_RACE_HOOK,     // those, and hook blockers
    RAY_MACHINE,       // walls and laser blockers
    RAY_THROUGH_WALLS, // laser blockers alone
} RayKind;

typedef struct {
    Vec end;
    bool stopped_x, stopped_y;
} SlideResult;

static inline Tile terrain_at(const Map *map, Vec point) {
    return map_tile(map, point.x >> TILE_SHIFT, point.y >> TILE_SHIFT);
}

static inline MarkSpan terrain_marks_at(const Map *map, Vec point) {
    return map_marks(map, point.x >> TILE_SHIFT, point.y >> TILE_SHIFT);
}

static inline Vec terrain_cell_centre(const Map *map, int32_t cell) {
    return (Vec){cell % map->width * TILE + TILE / 2, cell / map->width * TILE + TILE / 2};
}

// A ray never passes between two tiles that touch at a corner.
RayHit terrain_raycast(const Map *map, Vec from, Vec to);
RayHit terrain_raycast_past(const Map *map, RayKind kind, Vec from, Vec to);

static inline RayHit terrain_raycast_hook(const Map *map, bool race, Vec from, Vec to) {
    return terrain_raycast_past(map, race ? RAY_RACE_HOOK : RAY_PLAIN, from, to);
}

bool terrain_line_is_clear(const Map *map, Vec from, Vec to);

bool terrain_fits(const Map *map, CollisionShape shape, Vec centre);

// Moves a shape that fits, along any walls that it meets.
SlideResult terrain_slide(const Map *map, CollisionShape shape, Vec centre, Vec travel);

// Whether a tee there stands on something.
bool terrain_is_on_ground(const Map *map, const Rules *rules, Vec centre);

// Whether something there touches a death tile or is far outside the map.
bool terrain_kills(const Map *map, const Rules *rules, Vec centre);

// Whether a move that is long enough to skip a death tile goes through one.
bool terrain_kills_along(const Map *map, StepMove move);
