#include "tests/lab/random_run.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/lab/random_input.h"
#include "tests/lab/sandbox.h"

static void keep_last(void *context, Run *run, bool too_long) {
    (void)too_long;
    Run **kept = context;
    if (run->runner == 0) {
        run_destroy(*kept);
        *kept = run;
    } else {
        run_destroy(run);
    }
}

static void name_runner(void *context, Run *run) {
    (void)context;
    text_copy(run->profile.name, sizeof run->profile.name, "Rambler");
}

static void ignore_split(void *context, const Run *run, const Split *split) {
    (void)context;
    (void)run;
    (void)split;
}

// Taps that are over within a step, and presses that begin as the last one ends.
static void add_short_presses(RandomInput *random_input) {
    Button *const buttons[] = {&random_input->input.jump, &random_input->input.hook,
                               &random_input->input.fire};
    Button *button = buttons[random_int(&random_input->random, 0, COUNT_OF(buttons) - 1)];
    const int32_t roll = random_int(&random_input->random, 1, 80);
    button->presses = (uint8_t)((button->presses + (roll <= 2 ? roll : 0)) % PRESS_CYCLE);
}

static void join_runners(Sandbox *sandbox, int32_t runners) {
    for (PlayerId id = 0; id < runners; id++) {
        sandbox_join(sandbox, false);
        const StageId stage = sandbox_state(sandbox)->players[0].stage;
        if (runners > 1) {
            sandbox_apply(sandbox, id == 0
                                       ? (Command){COMMAND_OPEN_STAGE, id, mode_named("race")->id}
                                       : (Command){COMMAND_ENTER_STAGE, id, stage});
        }
    }
}

Run *random_run(const Map *map, int32_t runners, uint32_t seed, int32_t max_steps) {
    const Tunings tunings = tunings_default();
    Sandbox *sandbox = sandbox_create(map_copy(map), "race", NULL, seed);
    Run *run = NULL;
    sandbox->recorder =
        run_recorder_create(&sandbox->world, &tunings,
                            (RunRecorderCallbacks){name_runner, ignore_split, keep_last, &run});
    join_runners(sandbox, runners);
    RandomInput *random_input = NEW_ARRAY(RandomInput, runners);
    for (const Lap *lap = &sandbox_state(sandbox)->tees[0].lap;
         lap->state != LAP_DONE && lap->clock < max_steps;
         lap = &sandbox_state(sandbox)->tees[0].lap) {
        for (PlayerId id = 0; id < runners; id++) {
            random_input[id].random.seed = hash_add(seed, (uint64_t)id);
            add_short_presses(&random_input[id]);
            sandbox->inputs[id] = random_input_next(&random_input[id]);
            if (sandbox_state(sandbox)->step % 100 < 85 || lap->clock < STEPS_PER_SECOND) {
                sandbox->inputs[id].move = 1;
            }
        }
        sandbox_step(sandbox);
    }
    run_recorder_destroy(sandbox->recorder);
    sandbox_destroy(sandbox);
    free(random_input);
    return run;
}
