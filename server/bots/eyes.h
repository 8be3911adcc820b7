// All that a bot knows of other tees, shots and pickups comes through here, and so from inside its
// view. Flags, and who is on which team, are known to everyone.
#pragma once

#include "bots/pilot.h"

// What a picture shows of a tee. Speeds are in units a step.
typedef struct {
    bool seen;
    bool falling; // neither standing nor hanging
    Place place, velocity;
} Sighting;

// A zeroed one is ready.
typedef struct {
    bool watching;
    PlayerId foe;
    Sighting sightings[SLOWEST_REACTION + 1]; // of the foe, by step
    Sighting known;                           // the one that has sunk in by now
    bool exposed;                             // no wall stood in front of that one
    Place trail;                              // where a foe was last known to be
    int64_t trail_until;                      // when it goes cold
    Obstacles obstacles;
    int64_t missing_until[MAP_MAX_PICKUPS]; // a guess, for each pickup that was seen to be gone
} Eyes;

// Call in every step while the tee lives.
void eyes_look(Eyes *eyes, const Situation *me);

// Drops the foe and its trail.
void eyes_forget(Eyes *eyes);

// Whether the bot sees the pickup lying there, or has no reason to think it gone.
bool eyes_expect_pickup(Eyes *eyes, const Situation *me, int32_t index);
