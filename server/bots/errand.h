// Where a bot wants to go: the most appealing of a pickup, a fight, a flag and a look around.
#pragma once

#include "bots/eyes.h"

typedef enum {
    ERRAND_NONE,
    ERRAND_ROAM,
    ERRAND_FETCH,  // a pickup
    ERRAND_CHARGE, // straight at a foe, or its trail
    ERRAND_CIRCLE, // from spot to spot around a foe
    ERRAND_FLAG,
    ERRAND_GUARD, // from spot to spot around a stand or a carrier
    ERRAND_BREAK, // a rest, or a way out of a rut; nothing interrupts it
} ErrandKind;

// A zeroed one is ready. Times are steps on the situation's clock.
typedef struct {
    ErrandKind kind;
    Place goal;
    double radius;
    int32_t pickup;
    int64_t until; // a spot that was picked at random is kept till then
    Place rut;     // where the tee has been hanging around
    int64_t rut_since;
    int64_t shunned_until[MAP_MAX_PICKUPS]; // those that it failed to reach
} Errand;

// Call when the tee has been put somewhere new.
void errand_reset(Errand *errand, const Situation *me);

// Call in every step while the tee lives. `failed` says that the goal cannot be reached.
void errand_update(Errand *errand, const Situation *me, Eyes *eyes, bool failed);
