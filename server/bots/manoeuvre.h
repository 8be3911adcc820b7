// What to do with the movement keys for about a second. Times are steps from now.
#pragma once

#include "bots/route.h"

#include "base/hash.h"
#include "sim/state.h"

enum {
    MANOEUVRE_STEPS = 56,
    MANOEUVRE_PAST = -1,
    MANOEUVRE_NEVER = 1 << 20,
};

typedef struct {
    int32_t from, until;
    Angle aim;
} Grip;

// The keys are `moves[0]` until `turns[0]`, then `moves[1]` until `turns[1]`, then the route's.
typedef struct {
    int32_t moves[2], turns[2];
    int32_t jumps[2];
    Grip grips[2]; // the second takes over from the first
} Manoeuvre;

// Follows the route on foot.
Manoeuvre manoeuvre_plain(void);

// A random one that suits the tee's surroundings.
Manoeuvre manoeuvre_invent(const Chart *chart, const Tee *tee, Random *random);

// `base` with one part changed at random.
Manoeuvre manoeuvre_vary(Manoeuvre base, const Chart *chart, const Tee *tee, Random *random);

// Moves "now" on by one step.
void manoeuvre_advance(Manoeuvre *manoeuvre);

// The steps until the hook is next fired, or MANOEUVRE_NEVER. Sets `aim` if it will be.
int32_t manoeuvre_next_hook(const Manoeuvre *manoeuvre, Angle *aim);

// Sets the movement keys for step `time`, and on firing the hook the aim. Returns whether it fires.
bool manoeuvre_press(const Manoeuvre *manoeuvre, int32_t time, const Route *route,
                     const Chart *chart, Place place, Input *input);
