#include "replay/replay.h"

#include "replay/start_check.h"
#include "sim/race.h"

#include <string.h>

enum { WITHIN_REACH = 1200 * UNIT }; // further than any hook, beam or blast

bool replay_is_current(const Run *run, const Map *map) {
    return run->simulation == SIMULATION_VERSION && run->map_hash == map_hash(map);
}

Replay *replay_create(const Run *run, const Map *map) {
    Replay *replay = NEW(Replay);
    replay->run = run;
    world_init(&replay->world, map, &run->tunings, run->start.stage.mode, run->start.seed);
    replay_rewind(replay);
    return replay;
}

static void enter(Replay *replay, const Entrant *entrant) {
    State *state = world_edit(&replay->world);
    if (!state->players[entrant->id].present) {
        ids_insert(&state->player_ids, entrant->id);
    }
    state->players[entrant->id] = entrant->player;
    state->players[entrant->id].present = true;
    state->players[entrant->id].stage = replay->run->start.stage_id;
    state->tees[entrant->id] = entrant->tee;
    replay->inputs[entrant->id] = entrant->tee.input;
}

// Pickups never go away in a race, so they need no putting back.
void replay_rewind(Replay *replay) {
    const RunStart *start = &replay->run->start;
    State *state = world_edit(&replay->world);
    FOR_EACH_ID (id, state->player_ids) {
        state->players[id].present = false;
        state->tees[id] = (Tee){0};
    }
    state->player_ids.count = state->stage_ids.count = 0;
    state->step = start->step;
    ids_append(&state->stage_ids, start->stage_id);
    state->stages[start->stage_id] = start->stage;
    state->stages[start->stage_id].open = true;
    memcpy(state->switches[start->stage_id], start->switches, sizeof start->switches);
    for (int32_t i = 0; i < start->entrants.count; i++) {
        enter(replay, &start->entrants.items[i]);
    }
    state->projectile_count = start->projectiles.count;
    for (int32_t i = 0; i < start->projectiles.count; i++) {
        state->projectiles[i] = start->projectiles.items[i];
    }
    replay->history = start->history;
    replay->steps = replay->next_stroke = replay->events.count = 0;
}

// The runner's leaving ends the run before it is recorded, and would close the stage.
static void perform(Replay *replay, const Stroke *stroke) {
    const Run *run = replay->run;
    if (stroke->kind == STROKE_INPUT) {
        replay->inputs[stroke->player] = stroke_input(stroke);
    } else if (stroke->kind == STROKE_ARRIVE) {
        enter(replay, &run->script.arrivals.items[stroke->value]);
    } else if (world_state(&replay->world)->players[stroke->player].present &&
               !(stroke->kind == STROKE_LEAVE && stroke->player == run->runner)) {
        world_apply(&replay->world, stroke_command(stroke), &replay->events);
    }
}

void replay_step(Replay *replay) {
    const Script *script = &replay->run->script;
    replay->events.count = 0;
    while (replay->next_stroke < script->strokes.count &&
           script->strokes.items[replay->next_stroke].step <= replay->steps) {
        perform(replay, &script->strokes.items[replay->next_stroke++]);
    }
    world_step(&replay->world, &(StepOrders){.inputs = replay->inputs, .history = &replay->history},
               &replay->events);
    replay->steps++;
    if (world_state(&replay->world)->step % STEPS_PER_TICK == 0) {
        history_record(&replay->history, world_state(&replay->world));
    }
}

static void note_neighbours(const State *state, PlayerId runner, IdSet *near) {
    const Vec at = state->tees[runner].position;
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id) &&
            box_holds(box_around(at, at, WITHIN_REACH), state->tees[id].position)) {
            id_set_add(near, id);
        }
    }
}

static void follow(Run *run, const Map *map, int32_t most_steps, IdSet *near) {
    Replay *replay = replay_create(run, map);
    run_clear_outcome(run);
    for (bool going = true; going && run->steps < most_steps;) {
        replay_step(replay);
        going = run_follow(run, &replay->world, replay->events.items, replay->events.count);
        note_neighbours(world_state(&replay->world), run->runner, near);
    }
    free(replay);
}

void run_recompute(Run *run, const Map *map, int32_t most_steps) {
    follow(run, map, most_steps, &(IdSet){0});
    run->simulation = SIMULATION_VERSION;
}

static bool comes_out_the_same(const Run *run, const Map *map) {
    Run *real = run_copy(run);
    run_recompute(real, map, run->steps);
    const bool same = run_same_outcome(run, real);
    run_destroy(real);
    return same;
}

bool replay_is_exact(const Run *run, const Map *map) {
    return replay_is_current(run, map) ||
           (run->map_hash == map_hash(map) && comes_out_the_same(run, map));
}

static bool judge(const Run *claimed, const Run *real, Error *error) {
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

static bool check_heading(const Run *run, const Map *map, Error *error) {
    if (run->edited) {
        return FAIL(error, "it was made in the route editor");
    }
    if (run->map_hash != map_hash(map)) {
        return FAIL(error, "it was run on another map, or another version of %s", map->name);
    }
    return run_is_finished(run) || FAIL(error, "it is an attempt that did not finish");
}

static bool check_outcome(const Run *run, const Map *map, Error *error) {
    Run *real = run_copy(run);
    run_recompute(real, map, MIN(run->steps + STEPS_PER_SECOND, MAX_RUN_STEPS));
    const bool stands = judge(run, real, error);
    run_destroy(real);
    if (!stands && run->simulation != SIMULATION_VERSION) {
        error_add_context(error, "it was run under version %d of the physics, and under version %d",
                          run->simulation, SIMULATION_VERSION);
    }
    return stands;
}

bool run_verify_keystrokes(const Run *run, const Map *map, Error *error) {
    return check_heading(run, map, error) && check_outcome(run, map, error);
}

bool run_verify(const Run *run, const Map *map, Error *error) {
    return check_heading(run, map, error) && run_check_start(run, map, error) &&
           check_outcome(run, map, error);
}

// NULL if the run turns out otherwise with only these, or if its start needs others to explain it.
static Run *try_with(const Run *run, const Map *map, const IdSet *players) {
    Run *trial = run_with_only(run, players);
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
        follow(whole, map, run->steps, &players);
        run->simulation = run_same_outcome(whole, run) ? run->simulation : 0;
        run_destroy(whole);
        trimmed = try_with(run, map, &players);
    }
    if (trimmed == NULL) {
        return run;
    }
    run_destroy(run);
    return trimmed;
}
