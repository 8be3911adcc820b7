#include "tests/lab/random_match.h"

#include "shared/base/clock.h"
#include "shared/sim/fields.h"
#include "tests/lab/random_input.h"

RandomMatchResult random_match_run(Sandbox *sandbox, int32_t players, int32_t ticks,
                                   uint32_t seed) {
    RandomInput random_input[MAX_PLAYERS];
    for (int32_t i = 0; i < players; i++) {
        const PlayerId id = sandbox_join(sandbox, false);
        random_input[id] =
            (RandomInput){.random.seed = hash_add(seed, (uint64_t)id), .input.lag = id * 7 % 80};
    }
    RandomMatchResult result = {0};
    for (int32_t step = 1; step <= ticks * STEPS_PER_TICK; step++) {
        FOR_EACH_ID (id, sandbox_state(sandbox)->player_ids) {
            sandbox->inputs[id] = random_input_next(&random_input[id]);
        }
        const Seconds start = clock_now();
        sandbox_step(sandbox);
        result.step_time += (clock_now() - start) / (ticks * STEPS_PER_TICK);
        for (int32_t i = 0; i < sandbox->events.count; i++) {
            result.kills += sandbox->events.items[i].kind == EVENT_KILL;
        }
        if (step % STEPS_PER_TICK == 0) {
            result.hash = hash_add(result.hash, state_hash(sandbox_state(sandbox), sandbox->map));
        }
    }
    return result;
}
