#include "shared/replay/run/run_player.h"

#include "shared/replay/run/start_check.h"
#include "shared/sim/race.h"

#include <string.h>

enum { WITHIN_REACH = 1200 * UNIT }; // further than any hook, beam or blast

bool run_is_current(const Run *run, const Map *map) {
    return run->simulation_version == SIMULATION_VERSION && run->map_hash == map_hash(map);
}

RunPlayer *run_player_create(const Run *run, const Map *map) {
    RunPlayer *replay = NEW(RunPlayer);
    replay->run = run;
    world_init(&replay->world, map, &run->tunings, run->start.stage.mode, run->start.seed);
    run_player_rewind(replay);
    return replay;
}

static void add_player(RunPlayer *replay, const RecordedPlayer *recorded) {
    State *state = world_edit(&replay->world);
    if (!state->players[recorded->id].present) {
        id_list_insert(&state->player_ids, recorded->id);
    }
    state->players[recorded->id] = recorded->player;
    state->players[recorded->id].present = true;
    state->players[recorded->id].stage = replay->run->start.stage_id;
    state->tees[recorded->id] = recorded->tee;
    replay->inputs[recorded->id] = recorded->tee.input;
}

// Pickups never go away in a race, so they need no reset.
void run_player_rewind(RunPlayer *replay) {
    const RunStart *start = &replay->run->start;
    State *state = world_edit(&replay->world);
    FOR_EACH_ID (id, state->player_ids) {
        state->players[id].present = false;
        state->tees[id] = (Tee){0};
    }
    state->player_ids.count = state->stage_ids.count = 0;
    state->step = start->step;
    id_list_append(&state->stage_ids, start->stage_id);
    state->stages[start->stage_id] = start->stage;
    state->stages[start->stage_id].open = true;
    memcpy(state->switches[start->stage_id], start->switches, sizeof start->switches);
    for (int32_t i = 0; i < start->players.count; i++) {
        add_player(replay, &start->players.items[i]);
    }
    state->projectile_count = start->projectiles.count;
    for (int32_t i = 0; i < start->projectiles.count; i++) {
        state->projectiles[i] = start->projectiles.items[i];
    }
    state->turret_shot_count = start->turret_shots.count;
    for (int32_t i = 0; i < start->turret_shots.count; i++) {
        state->turret_shots[i] = start->turret_shots.items[i];
    }
    replay->history = start->history;
    replay->steps = replay->next_change = replay->events.count = 0;
}

// The runner's leaving ends the run before it is recorded, and would close the stage.
static void apply_change(RunPlayer *replay, const InputChange *change) {
    const Run *run = replay->run;
    if (change->kind == INPUT_CHANGE_CONTROLS) {
        replay->inputs[change->player] = input_change_to_input(change);
    } else if (change->kind == INPUT_CHANGE_ARRIVE) {
        add_player(replay, &run->input_log.arrivals.items[change->value]);
    } else if (world_state(&replay->world)->players[change->player].present &&
               !(change->kind == INPUT_CHANGE_LEAVE && change->player == run->runner)) {
        world_apply(&replay->world, input_change_to_command(change), &replay->events);
    }
}

void run_player_step(RunPlayer *replay) {
    const InputLog *input_log = &replay->run->input_log;
    replay->events.count = 0;
    while (replay->next_change < input_log->changes.count &&
           input_log->changes.items[replay->next_change].step <= replay->steps) {
        apply_change(replay, &input_log->changes.items[replay->next_change++]);
    }
    world_step(&replay->world, &(StepParams){.inputs = replay->inputs, .history = &replay->history},
               &replay->events);
    replay->steps++;
    if (world_state(&replay->world)->step % STEPS_PER_TICK == 0) {
        position_history_record(&replay->history, world_state(&replay->world));
    }
}

static void add_nearby_players(const State *state, PlayerId runner, IdSet *near) {
    const Vec at = state->tees[runner].position;
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id) &&
            box_contains(box_around(at, at, WITHIN_REACH), state->tees[id].position)) {
            id_set_add(near, id);
        }
    }
}

static void replay_outcome(Run *run, const Map *map, int32_t most_steps, IdSet *near) {
    RunPlayer *replay = run_player_create(run, map);
    run_clear_outcome(run);
    for (bool going = true; going && run->steps < most_steps;) {
        run_player_step(replay);
        going = run_add_step(run, &replay->world, replay->events.items, replay->events.count);
        add_nearby_players(world_state(&replay->world), run->runner, near);
    }
    free(replay);
}

void run_recompute(Run *run, const Map *map, int32_t most_steps) {
    replay_outcome(run, map, most_steps, &(IdSet){0});
    run->simulation_version = SIMULATION_VERSION;
}

static bool comes_out_the_same(const Run *run, const Map *map) {
    Run *real = run_copy(run);
    run_recompute(real, map, run->steps);
    const bool same = run_same_outcome(run, real);
    run_destroy(real);
    return same;
}

bool run_replays_exactly(const Run *run, const Map *map) {
    return run_is_current(run, map) ||
           (run->map_hash == map_hash(map) && comes_out_the_same(run, map));
}

static bool compare_outcome(const Run *claimed, const Run *real, Error *error) {
    if (!run_is_finished(real)) {
        return FAIL(error, "its keystrokes do not reach the finish in the time that it claims");
    }
    if (run_time_ns(real) != run_time_ns(claimed)) {
        return FAIL(error, "it claims %lld ns, but its keystrokes take %lld ns",
                    (long long)run_time_ns(claimed), (long long)run_time_ns(real));
    }
    return run_same_outcome(claimed, real) ||
           FAIL(error, "its keystrokes do not give the %s that it claims",
                run_same_splits(claimed, real) ? "track" : "splits");
}

static bool check_header(const Run *run, const Map *map, Error *error) {
    if (run->edited) {
        return FAIL(error, "it was made in the route editor");
    }
    if (run->start.stage.practice != PRACTICE_OFF) {
        return FAIL(error, "it is a practice lap");
    }
    if (run->map_hash != map_hash(map)) {
        return FAIL(error, "it was run on another map, or another version of %s", map->name);
    }
    return run_is_finished(run) || FAIL(error, "it is an attempt that did not finish");
}

static bool check_outcome(const Run *run, const Map *map, Error *error) {
    Run *real = run_copy(run);
    run_recompute(real, map, MIN(run->steps + STEPS_PER_SECOND, MAX_RUN_STEPS));
    const bool matches = compare_outcome(run, real, error);
    run_destroy(real);
    if (!matches && run->simulation_version != SIMULATION_VERSION) {
        error_add_context(error, "it was run under version %d of the physics, and under version %d",
                          run->simulation_version, SIMULATION_VERSION);
    }
    return matches;
}

bool run_verify_keystrokes(const Run *run, const Map *map, Error *error) {
    return check_header(run, map, error) && check_outcome(run, map, error);
}

bool run_verify(const Run *run, const Map *map, Error *error) {
    return check_header(run, map, error) && run_check_start(run, map, error) &&
           check_outcome(run, map, error);
}

// NULL if the run turns out otherwise with only these, or if its start needs others to explain it.
static Run *try_with(const Run *run, const Map *map, const IdSet *players) {
    Run *trial = run_copy_with_players(run, players);
    run_recompute(trial, map, run->steps);
    Error error;
    if (!run_same_outcome(trial, run) ||
        (run_is_finished(run) && !run_check_start(trial, map, &error))) {
        run_destroy(trial);
        return NULL;
    }
    return trial;
}

Run *run_trim(Run *run, const Map *map) {
    IdSet players = {0};
    id_set_add(&players, run->runner);
    Run *trimmed = try_with(run, map, &players);
    if (trimmed == NULL) {
        Run *whole = run_copy(run);
        replay_outcome(whole, map, run->steps, &players);
        run->simulation_version = run_same_outcome(whole, run) ? run->simulation_version : 0;
        run_destroy(whole);
        trimmed = try_with(run, map, &players);
    }
    if (trimmed == NULL) {
        return run;
    }
    run_destroy(run);
    return trimmed;
}
