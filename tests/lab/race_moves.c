#include "tests/lab/race_moves.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <math.h>

#define RUNNER_NAME "Hookline"

// A map may carry a tee over the start while it settles, so a recorder must be there already.
static Sandbox *join_and_settle(Sandbox *game, int32_t runners) {
    for (PlayerId id = 0; id < runners; id++) {
        sandbox_join(game, false);
        if (id > 0) {
            const StageId stage = sandbox_state(game)->players[0].stage;
            sandbox_apply(game, (Command){COMMAND_ENTER_STAGE, id, stage});
        } else if (runners > 1) {
            sandbox_apply(game, (Command){COMMAND_OPEN_STAGE, id, mode_named("race")->id});
        }
    }
    for (int32_t step = 0; step < STEPS_PER_SECOND; step++) {
        sandbox_step(game);
    }
    return game;
}

Sandbox *race_moves_set_up(const Map *map, int32_t runners) {
    return join_and_settle(sandbox_create(map_copy(map), "race", NULL, 1), runners);
}

static bool needs_aim(const RaceMoves *moves, int32_t index, PlayerId id) {
    const RaceMove *move = &moves->list.items[index];
    return race_move_needs_aim(index > 0 ? &move[-1].inputs[id] : &(Input){0}, &move->inputs[id]);
}

static Angle aim_at(const RaceMoves *moves, int32_t step, PlayerId id) {
    const int32_t index = step / moves->hold;
    const Angle from = moves->list.items[index].inputs[id].aim;
    int32_t next = index;
    while (next < moves->list.count && !needs_aim(moves, next, id)) {
        next++;
    }
    if (next == index || next == moves->list.count) {
        return from;
    }
    int32_t first = index;
    while (first > 0 && !needs_aim(moves, first - 1, id)) {
        first--;
    }
    const int32_t steps = MIN((next - first) * moves->hold, STEPS_PER_SECOND / 2);
    const double share = MAX(1 - (double)(next * moves->hold - step) / steps, 0);
    const Angle to = moves->list.items[next].inputs[id].aim;
    const Angle turn = angle_wrap(to - from + TURN / 2) - TURN / 2;
    return angle_wrap(from + (Angle)lround(turn * share * share * (3 - 2 * share)));
}

static void label_run(void *context, Run *run) {
    (void)context;
    run->date = clock_date();
    text_copy(run->profile.name, sizeof run->profile.name, RUNNER_NAME);
}

static void ignore_split(void *context, const Run *run, const Split *split) {
    (void)context, (void)run, (void)split;
}

static void keep_last(void *context, Run *run, bool too_long) {
    Run **kept = context;
    if (!too_long && run->runner == 0) {
        run_destroy(*kept);
        text_copy(run->teammates, sizeof run->teammates, run->runners > 1 ? RUNNER_NAME : "");
        *kept = run;
    } else {
        run_destroy(run);
    }
}

Run *race_moves_record(const RaceMoves *moves, const Map *map) {
    Run *kept = NULL;
    Sandbox *game = sandbox_create(map_copy(map), "race", NULL, 1);
    const Tunings tunings = tunings_default();
    game->recorder = run_recorder_create(
        &game->world, &tunings, (RunRecorderCallbacks){label_run, ignore_split, keep_last, &kept});
    join_and_settle(game, moves->runners);
    for (int32_t step = 0; step < moves->list.count * moves->hold; step++) {
        for (PlayerId id = 0; id < moves->runners; id++) {
            game->inputs[id] = moves->list.items[step / moves->hold].inputs[id];
            game->inputs[id].aim = aim_at(moves, step, id);
        }
        sandbox_step(game);
    }
    run_recorder_destroy(game->recorder);
    sandbox_destroy(game);
    return kept;
}
