#include "shared/sim/pause.h"

_Static_assert(RESUME_COUNTDOWN_STEPS % STEPS_PER_TICK == 0,
               "a pause lasts whole ticks, so that a run's replay has its ticks at the same steps");

void pause_begin(Pause *pause, PauseCause cause, PlayerId by, int32_t delay) {
    if (pause->state == PAUSE_OFF && delay > 0) {
        pause->state = PAUSE_STOPPING;
        pause->timer = delay * STEPS_PER_TICK;
    } else if (pause->state != PAUSE_STOPPING) {
        pause->state = PAUSE_STOPPED;
        pause->timer = 0;
    }
    pause->cause = cause;
    pause->by = by;
}

void pause_end(Pause *pause) {
    if (pause->state == PAUSE_STOPPING) {
        *pause = (Pause){.steps = pause->steps};
    } else if (pause->state == PAUSE_STOPPED) {
        pause->state = PAUSE_RESUMING;
        pause->timer = RESUME_COUNTDOWN_STEPS;
    }
}

void pause_step(const Pause *old, Pause *next) {
    *next = *old;
    next->steps += pause_halts_play(old) && old->steps < MAX_PAUSED_STEPS;
    next->timer = count_down(old->timer);
    if (next->timer == 0 && old->state == PAUSE_STOPPING) {
        next->state = PAUSE_STOPPED;
    } else if (next->timer == 0 && old->state == PAUSE_RESUMING) {
        *next = (Pause){.steps = next->steps};
    }
}

int32_t pause_steps_played(const Pause *pause, int32_t steps) {
    switch (pause->state) {
    case PAUSE_STOPPING:
        return MIN(steps, pause->timer);
    case PAUSE_STOPPED:
        return 0;
    case PAUSE_RESUMING:
        return MAX(steps - pause->timer, 0);
    default:
        return steps;
    }
}
