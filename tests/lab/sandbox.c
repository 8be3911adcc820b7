#include "tests/lab/sandbox.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/sim/mode.h"
#include "shared/units/units.h"

Sandbox *sandbox_create(Map *map, const char *mode, const Tunings *tunings, uint32_t seed) {
    Sandbox *sandbox = NEW(Sandbox);
    const Tunings standard = tunings_default();
    sandbox->map = map;
    world_init(&sandbox->world, map, tunings != NULL ? tunings : &standard, mode_named(mode)->id,
               seed);
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox) {
    map_destroy(sandbox->map);
    free(sandbox);
}

CommandResult sandbox_apply(Sandbox *sandbox, Command command) {
    return sandbox->recorder != NULL
               ? run_recorder_apply(sandbox->recorder, command, &sandbox->events)
               : world_apply(&sandbox->world, command, &sandbox->events);
}

PlayerId sandbox_join(Sandbox *sandbox, bool bot) {
    const PlayerId id = state_free_slot(sandbox_state(sandbox));
    assert(id != NOBODY);
    sandbox->inputs[id] = (Input){0};
    sandbox_apply(sandbox, (Command){COMMAND_JOIN, id, bot});
    return id;
}

PlayerId sandbox_place(Sandbox *sandbox, double x, double y) {
    const PlayerId id = sandbox_join(sandbox, false);
    sandbox_step(sandbox);
    Tee *tee = sandbox_tee(sandbox, id);
    assert(tee->state == TEE_ALIVE);
    tee->position = vec_from_units(x, y);
    return id;
}

void sandbox_step(Sandbox *sandbox) {
    const uint32_t step = sandbox_state(sandbox)->step;
    const StepParams params = {
        .inputs = sandbox->inputs,
        .history = &sandbox->history,
        .shuffle = sandbox->shuffle == 0 ? 0 : hash_add(sandbox->shuffle, step) | 1,
    };
    sandbox->events.count = 0;
    world_step(&sandbox->world, &params, &sandbox->events);
    if (sandbox->recorder != NULL) {
        run_recorder_step(sandbox->recorder, &sandbox->history, sandbox->events.items,
                          sandbox->events.count);
    }
    if ((step + 1) % STEPS_PER_TICK == 0) {
        position_history_record(&sandbox->history, sandbox_state(sandbox));
    }
}
