// What one bot thinks with in one step.
#pragma once

#include "bots/chart.h"
#include "bots/talent.h"

#include "base/hash.h"
#include "sim/solo.h"

// A bot takes stock once in this many steps. Bots take turns, so every step costs about the same.
enum { BEAT = 8 };

// The work that all bots together may still do in this step. It bounds the slowest step.
typedef struct {
    int32_t tiles;      // of route searches
    int32_t usual;      // rehearsals that each bot may make when it takes stock; never spent
    int32_t rehearsals; // beyond those
} Budget;

// A crowd thinks less deeply, so that its cost grows more slowly than its size.
static inline Budget budget_for(int32_t players) {
    return (Budget){.tiles = 3000 + 25 * players,
                    .usual = CLAMP(512 / MAX(players, 1), 4, 8),
                    .rehearsals = 50 + players / 4};
}

typedef struct {
    const Rules *rules;
    Chart *chart;
    Solo *solo;
    Budget *budget;
    const Talent *talent;
    Random *random;
    int64_t now; // in steps
    bool on_beat;
    const State *state; // all of it; eyes.h says what a bot may look at
    PlayerId id;
    const Player *player;
    const Tee *tee;
    Place place; // of the tee
} Situation;

static inline int32_t steps_in(Seconds duration) {
    return (int32_t)(duration * STEPS_PER_SECOND);
}

// A random step between two durations from now.
static inline int64_t situation_later(const Situation *me, Seconds least, Seconds most) {
    return me->now + steps_in(random_real(me->random, least, most));
}

// Where something thrown is after a while. Time is in steps, here and in its speeds.
static inline Place place_thrown(Place from, Place velocity, double fall, double time) {
    return (Place){from.x + velocity.x * time, from.y + (velocity.y + fall * time / 2) * time};
}
