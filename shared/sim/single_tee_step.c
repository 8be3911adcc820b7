#include "shared/sim/single_tee_step.h"

#include "shared/sim/step.h"
#include "shared/sim/tee.h"

bool single_tee_step(SingleTeeWorld *tee_world, Tee *tee, const Input *input) {
    const StepContext step = {.map = tee_world->map,
                              .rules = tee_world->rules,
                              .old = &tee_world->state,
                              .grid = &tee_world->empty_grid,
                              .requests = &tee_world->requests,
                              .events = &tee_world->events};
    tee_world->state.players[0].present = true;
    tee_copy(&tee_world->state.tees[0], tee);
    tee_world->state.tees[0].hook.target = 1; // a slot that nobody holds
    tee_world->events.count = 0;
    tee_step(&step, 0, input, tee);
    tee_finish_move(&step, 0, tee);
    return !tee_world->requests.tees[0].killed_by_map;
}
