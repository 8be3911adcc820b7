#include "sim/solo.h"

#include "sim/step.h"

bool solo_step(Solo *solo, Tee *tee, const Input *input) {
    const Step step = {.map = solo->map,
                       .rules = solo->rules,
                       .old = &solo->state,
                       .neighbours = &solo->nobody,
                       .requests = &solo->requests,
                       .events = &solo->events};
    solo->state.players[0].present = true;
    solo->state.tees[0] = *tee;
    solo->state.tees[0].hook.target = 1; // a slot that nobody holds
    solo->events.count = 0;
    tee_step(&step, 0, input, tee);
    tee_finish_move(&step, 0, tee);
    return !solo->requests.tees[0].perishes;
}
