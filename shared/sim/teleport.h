// Teleporters for tees, shots and hooks, portals, and teleport guns.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/step.h"
#include "shared/sim/terrain.h"

// For this long, the portal that a tee came out of does not take it back.
enum { PORTAL_WAIT = STEPS_PER_SECOND };

// Takes a tee through a teleporter or a recall. Returns whether it led anywhere.
bool teleport_tee(const TeeStep *context, const Mark *mark);

// Takes a tee that has entered a portal at that tile to its partner, unless it has just come out
// there. Returns whether it did.
bool teleport_through_portal(const TeeStep *context, int32_t column, int32_t row);

// Where a line first meets a teleporter of some kind, and where that leads.
typedef struct {
    bool found;
    Vec entrance;
    int32_t exit; // among the map's exits
} Passage;

// `traveller` chooses among several exits.
Passage teleport_find_passage(const StepContext *step, MarkKind kind, StepMove line,
                              PlayerId traveller);

static inline Vec teleport_exit_position(const Map *map, int32_t exit) {
    return terrain_cell_centre(map, map->marks.exits.items[exit].cell);
}

// A shot has ended on a tee that stands there, or else on a wall. If it came from a teleport gun,
// these request its owner's move. The second returns whether it did.
void teleport_gun_hit_tee(const StepContext *step, const Projectile *shot, Vec position);
bool teleport_gun_hit_wall(const StepContext *step, const Projectile *shot, const RayHit *ray);

void teleport_gun_commit(const CommitContext *commit, PlayerId id, TeleportRequest request);
