#include "shared/replay/run/run_recorder.h"

#include "shared/base/text.h"

typedef struct {
    Run *run;
    int32_t first_stroke, first_step; // on its stage's tape
} Attempt;

// The attempts on one stage share one script, which reaches back to the oldest of them.
typedef struct {
    InputLog script;
    int32_t steps;
    LIST(Attempt) attempts; // oldest first
} Tape;

struct RunRecorder {
    World *world;
    Tunings tunings;
    uint64_t map_hash; // 0 until it is needed
    RunRecorderCallbacks handlers;
    Tape tapes[MAX_STAGES];
};

RunRecorder *run_recorder_create(World *world, const Tunings *tunings,
                                 RunRecorderCallbacks handlers) {
    RunRecorder *recorder = NEW(RunRecorder);
    *recorder = (RunRecorder){world, *tunings, .handlers = handlers};
    return recorder;
}

// When a crowded race ends, everyone's attempt does, and each would take a copy of the whole tape.
static void end_attempt(RunRecorder *recorder, const Tape *tape, Attempt attempt, bool too_long) {
    Run *run = attempt.run;
    IdSet runner = {0};
    id_set_add(&runner, run->runner);
    const bool alone = !run_is_finished(run) && tape->script.changes.count - attempt.first_stroke >
                                                    MAX_UNFINISHED_INPUT_CHANGES;
    if (alone) {
        run = run_copy_with_players(attempt.run, &runner);
        run_destroy(attempt.run);
    }
    input_log_append(&run->input_log, &tape->script, attempt.first_stroke, attempt.first_step,
                     run->steps, alone ? &runner : NULL);
    recorder->handlers.on_end(recorder->handlers.context, run, too_long);
}

void run_recorder_destroy(RunRecorder *recorder) {
    for (StageId stage = 0; recorder != NULL && stage < MAX_STAGES; stage++) {
        Tape *tape = &recorder->tapes[stage];
        for (int32_t i = 0; i < tape->attempts.count; i++) {
            end_attempt(recorder, tape, tape->attempts.items[i], false);
        }
        input_log_release(&tape->script);
        free(tape->attempts.items);
    }
    free(recorder);
}

static void note_command(Tape *tape, Command command) {
    InputChange stroke;
    if (tape->attempts.count > 0 && input_change_from_command(tape->steps, command, &stroke)) {
        *LIST_ADD(tape->script.changes) = stroke;
    }
}

static void note_arrival(Tape *tape, const State *state, PlayerId id) {
    if (tape->attempts.count > 0) {
        *LIST_ADD(tape->script.changes) = (InputChange){tape->steps, INPUT_CHANGE_ARRIVE,
                                                        (CompactId)id, tape->script.arrivals.count};
        *LIST_ADD(tape->script.arrivals) =
            (RecordedPlayer){id, state->players[id], state->tees[id]};
    }
}

// To a stage, a player who goes to another has left, and one who comes from another has arrived.
CommandResult run_recorder_apply(RunRecorder *recorder, Command command, Events *events) {
    if (command.kind == COMMAND_RESTART) {
        return world_apply(recorder->world, command, events); // it ends the stage's attempts
    }
    const State *state = world_state(recorder->world);
    const Player *player = &state->players[command.player];
    Tape *before = player->present ? &recorder->tapes[player->stage] : NULL;
    const CommandResult result = world_apply(recorder->world, command, events);
    Tape *after = player->present ? &recorder->tapes[player->stage] : NULL;
    if (command.kind == COMMAND_RESET_IDLE) {
        // A run has no word for it, but taking the same stance again does just that.
        command = (Command){COMMAND_STANCE, command.player, (int32_t)player->stance};
    }
    if (before != NULL && result == COMMAND_DONE) {
        note_command(before,
                     before == after ? command : (Command){COMMAND_LEAVE, command.player, 0});
    }
    if (after != NULL && after != before) {
        note_arrival(after, state, command.player);
    }
    return result;
}

static void begin_attempt(RunRecorder *recorder, const PositionHistory *history,
                          const Event *start) {
    const World *world = recorder->world;
    Tape *tape = &recorder->tapes[start->stage];
    for (int32_t i = 0; i < tape->attempts.count; i++) {
        if (tape->attempts.items[i].run->runner == start->tee &&
            tape->attempts.items[i].run->steps == 0) {
            return; // it left the start twice in one step
        }
    }
    recorder->map_hash = recorder->map_hash != 0 ? recorder->map_hash : map_hash(world->map);
    Run *run = NEW(Run);
    run->id = run_id_create();
    text_copy(run->map_name, sizeof run->map_name, world->map->name);
    run->map_hash = recorder->map_hash;
    run->simulation_version = SIMULATION_VERSION;
    run->tunings = recorder->tunings;
    run->runner = start->tee;
    run_start_from(&run->start, world_previous(world), start->stage, history);
    *LIST_ADD(tape->attempts) = (Attempt){run, tape->script.changes.count, tape->steps};
}

static void note_inputs(RunRecorder *recorder) {
    const State *state = world_state(recorder->world);
    FOR_EACH_ID (id, state->player_ids) {
        Tape *tape = &recorder->tapes[state->players[id].stage];
        if (tape->attempts.count > 0) {
            const InputChange stroke =
                input_change_from_input(tape->steps, id, &state->tees[id].input);
            if (stroke.value !=
                input_change_from_input(0, id, &world_previous(recorder->world)->tees[id].input)
                    .value) {
                *LIST_ADD(tape->script.changes) = stroke;
            }
        }
    }
}

// Returns whether it goes on.
static bool follow(RunRecorder *recorder, const Tape *tape, Attempt attempt, const Event *events,
                   int32_t event_count) {
    const RunRecorderCallbacks *handlers = &recorder->handlers;
    Run *run = attempt.run;
    if (tape->script.changes.count - attempt.first_stroke > MAX_INPUT_CHANGES ||
        run->steps == MAX_RUN_STEPS) {
        end_attempt(recorder, tape, attempt, true);
        return false;
    }
    const bool is_new = run->steps == 0;
    int32_t told = run->split_count;
    const bool goes_on = run_add_step(run, recorder->world, events, event_count);
    if (is_new) {
        handlers->on_start(handlers->context, run);
    }
    for (; told < run->split_count; told++) {
        handlers->on_split(handlers->context, run, &run->splits[told]);
    }
    if (!goes_on) {
        end_attempt(recorder, tape, attempt, false);
    }
    return goes_on;
}

// Drops what no attempt reaches back to, once that is half of the tape.
static void wind_on(Tape *tape) {
    if (tape->attempts.count == 0) {
        input_log_release(&tape->script);
        tape->steps = 0;
        return;
    }
    tape->steps++;
    const Attempt oldest = tape->attempts.items[0];
    if (oldest.first_stroke > tape->script.changes.count / 2 || oldest.first_step > MAX_RUN_STEPS) {
        InputLog rest = {0};
        input_log_append(&rest, &tape->script, oldest.first_stroke, oldest.first_step, INT32_MAX,
                         NULL);
        input_log_release(&tape->script);
        tape->script = rest;
        tape->steps -= oldest.first_step;
        for (int32_t i = 0; i < tape->attempts.count; i++) {
            tape->attempts.items[i].first_stroke -= oldest.first_stroke;
            tape->attempts.items[i].first_step -= oldest.first_step;
        }
    }
}

void run_recorder_step(RunRecorder *recorder, const PositionHistory *history, const Event *events,
                       int32_t event_count) {
    if (!marks_have(&recorder->world->map->marks, MARK_START)) {
        return;
    }
    for (const Event *event = events; event < events + event_count; event++) {
        if (event->kind == EVENT_LAP_START) {
            begin_attempt(recorder, history, event);
        }
    }
    note_inputs(recorder);
    for (Tape *tape = recorder->tapes; tape < recorder->tapes + MAX_STAGES; tape++) {
        int32_t kept = 0;
        for (int32_t i = 0; i < tape->attempts.count; i++) {
            if (follow(recorder, tape, tape->attempts.items[i], events, event_count)) {
                tape->attempts.items[kept++] = tape->attempts.items[i];
            }
        }
        tape->attempts.count = kept;
        wind_on(tape);
    }
}
