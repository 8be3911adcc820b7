// Deferred effects of entities on each other during a step. Impulses are summed and hits are sorted
// before they apply, so the update order cannot change the result.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/step_move.h"

enum { MAX_HITS = 8192, MAX_CROSSINGS = 6 };

typedef struct {
    PlayerId victim, attacker; // the attacker may be NOBODY
    Team team;                 // the attacker's, when the shot left
    Weapon weapon;
    int32_t damage;
    int32_t shot; // a projectile's identity
    Vec source;
} Hit;

// A line or a switch that a tee has met.
typedef struct {
    const Mark *mark;
    int32_t ns; // into the step
} Crossing;

// Where a teleport gun takes its owner.
typedef struct {
    bool is_wanted, keeps_speed;
    uint8_t shot;
    Vec to;
} TeleportRequest;

// Requests that concern one tee.
typedef struct {
    Vec explosion_impulse, hook_drag; // requested before the tee's step, and applied in it
    Vec knockback;                    // requested during tees' steps, and applied by the commit
    StepMove move;                    // of a solid tee; it has no length if it ends in a teleporter
    Vec velocity;                     // that a portal keeps: no wall has stopped it
    bool dashes;                      // and so goes through other tees
    bool races, fires_projectile, killed_by_map, wants_spawn;
    Projectile projectile;
    bool freezes, unfreezes;  // requested like `knockback`
    TeleportRequest teleport; // likewise
    bool met_wall;            // and was stopped sideways
    bool keeps_hooks;         // it was teleported, and hooks on it hold
    int32_t crossing_count;
    Crossing crossings[MAX_CROSSINGS]; // in the order met
} TeeRequests;

typedef struct {
    TeeRequests tees[MAX_PLAYERS];
    Fixed longest_move; // or a little more
    int32_t hit_count;
    Hit hits[MAX_HITS];
} Requests;

static inline void requests_add_hit(Requests *requests, Hit hit) {
    if (requests->hit_count < MAX_HITS) {
        requests->hits[requests->hit_count++] = hit;
    }
}

static inline void impulse_add(Vec *sum, Vec impulse) {
    *sum = vec_add(*sum, impulse);
}
