// Pausing the whole game, on every stage. State.step goes on, since the network keeps time by it,
// but a paused step changes nothing else: see state_game_step. Call these between ticks.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

enum { RESUME_COUNTDOWN_STEPS = 3 * STEPS_PER_SECOND };

// Play stops after `delay` more ticks, so that clients hear of it before they predict that far.
// `by` may be NOBODY. A game that is paused already only gets the new cause.
void pause_begin(Pause *pause, PauseCause cause, PlayerId by, int32_t delay);

// Starts the countdown to play.
void pause_end(Pause *pause);

void pause_step(const Pause *old, Pause *next);

// How many of the `steps` that follow are played, unless the pause begins or ends meanwhile.
int32_t pause_steps_played(const Pause *pause, int32_t steps);

// Whether the game is paused or about to be, and nobody has resumed it.
static inline bool pause_is_on(const Pause *pause) {
    return pause->state == PAUSE_STOPPING || pause->state == PAUSE_STOPPED;
}

// Whether it lasts until someone resumes it, and not only while a menu is open.
static inline bool pause_is_held(const Pause *pause) {
    return pause_is_on(pause) && pause->cause != PAUSE_BY_MENU;
}
