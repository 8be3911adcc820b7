#include "shared/replay/run/run_recorder.h"

#include "shared/base/text.h"

typedef struct {
    Run *run;
    int32_t first_change, first_step; // in its stage's log
} Attempt;

// The attempts on one stage share one input log, which reaches back to the oldest of them.
typedef struct {
    InputLog input_log;
    int32_t steps;
    LIST(Attempt) attempts; // oldest first
} StageLog;

struct RunRecorder {
    World *world;
    Tunings tunings;
    uint64_t map_hash; // 0 until it is needed
    RunRecorderCallbacks callbacks;
    StageLog logs[MAX_STAGES];
};

RunRecorder *run_recorder_create(World *world, const Tunings *tunings,
                                 RunRecorderCallbacks callbacks) {
    RunRecorder *recorder = NEW(RunRecorder);
    *recorder = (RunRecorder){world, *tunings, .callbacks = callbacks};
    return recorder;
}

// When a crowded race ends, every attempt does, and each would copy the whole log. So a long
// unfinished one keeps only its runner's input.
static void end_attempt(RunRecorder *recorder, const StageLog *log, Attempt attempt,
                        bool too_long) {
    Run *run = attempt.run;
    IdSet runner = {0};
    id_set_add(&runner, run->runner);
    const bool alone =
        !run_is_finished(run) &&
        log->input_log.changes.count - attempt.first_change > MAX_UNFINISHED_INPUT_CHANGES;
    if (alone) {
        run = run_copy_with_players(attempt.run, &runner);
        run_destroy(attempt.run);
    }
    input_log_append(&run->input_log, &log->input_log, attempt.first_change, attempt.first_step,
                     run->steps, alone ? &runner : NULL);
    recorder->callbacks.on_end(recorder->callbacks.context, run, too_long);
}

void run_recorder_destroy(RunRecorder *recorder) {
    for (StageId stage = 0; recorder != NULL && stage < MAX_STAGES; stage++) {
        StageLog *log = &recorder->logs[stage];
        for (int32_t i = 0; i < log->attempts.count; i++) {
            end_attempt(recorder, log, log->attempts.items[i], false);
        }
        input_log_release(&log->input_log);
        free(log->attempts.items);
    }
    free(recorder);
}

static void log_command(StageLog *log, Command command) {
    InputChange change;
    if (log->attempts.count > 0 && input_change_from_command(log->steps, command, &change)) {
        *LIST_ADD(log->input_log.changes) = change;
    }
}

static void log_arrival(StageLog *log, const State *state, PlayerId id) {
    if (log->attempts.count > 0) {
        *LIST_ADD(log->input_log.changes) = (InputChange){
            log->steps, INPUT_CHANGE_ARRIVE, (CompactId)id, log->input_log.arrivals.count};
        *LIST_ADD(log->input_log.arrivals) =
            (RecordedPlayer){id, state->players[id], state->tees[id]};
    }
}

// To a stage, a player who goes to another has left, and one who comes from another has arrived.
CommandResult run_recorder_apply(RunRecorder *recorder, Command command, Events *events) {
    if (command.kind == COMMAND_RESTART || command.kind == COMMAND_OPEN_LOBBY) {
        return world_apply(recorder->world, command, events); // it ends the stage's attempts
    }
    const State *state = world_state(recorder->world);
    const Player *player = &state->players[command.player];
    StageLog *before = player->present ? &recorder->logs[player->stage] : NULL;
    const CommandResult result = world_apply(recorder->world, command, events);
    StageLog *after = player->present ? &recorder->logs[player->stage] : NULL;
    if (command.kind == COMMAND_RESET_IDLE) {
        // The input log has no such command, but setting the same stance has the same effect.
        command = (Command){COMMAND_STANCE, command.player, (int32_t)player->stance};
    }
    if (command.kind == COMMAND_ASSIGN_TEAM || command.kind == COMMAND_PIN_TEAM) {
        command.kind = COMMAND_TEAM; // in a race they are the same
    }
    if (before != NULL && result == COMMAND_DONE) {
        log_command(before,
                    before == after ? command : (Command){COMMAND_LEAVE, command.player, 0});
    }
    if (after != NULL && after != before) {
        log_arrival(after, state, command.player);
    }
    return result;
}

static void begin_attempt(RunRecorder *recorder, const PositionHistory *history,
                          const Event *start) {
    const World *world = recorder->world;
    StageLog *log = &recorder->logs[start->stage];
    for (int32_t i = 0; i < log->attempts.count; i++) {
        if (log->attempts.items[i].run->runner == start->tee &&
            log->attempts.items[i].run->steps == 0) {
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
    *LIST_ADD(log->attempts) = (Attempt){run, log->input_log.changes.count, log->steps};
}

static void log_inputs(RunRecorder *recorder) {
    const State *state = world_state(recorder->world);
    FOR_EACH_ID (id, state->player_ids) {
        StageLog *log = &recorder->logs[state->players[id].stage];
        if (log->attempts.count > 0) {
            const InputChange change =
                input_change_from_input(log->steps, id, &state->tees[id].input);
            if (change.value !=
                input_change_from_input(0, id, &world_previous(recorder->world)->tees[id].input)
                    .value) {
                *LIST_ADD(log->input_log.changes) = change;
            }
        }
    }
}

// Returns whether it goes on.
static bool advance_attempt(RunRecorder *recorder, const StageLog *log, Attempt attempt,
                            const Event *events, int32_t event_count) {
    const RunRecorderCallbacks *callbacks = &recorder->callbacks;
    Run *run = attempt.run;
    if (log->input_log.changes.count - attempt.first_change > MAX_INPUT_CHANGES ||
        run->steps == MAX_RUN_STEPS) {
        end_attempt(recorder, log, attempt, true);
        return false;
    }
    const bool is_new = run->steps == 0;
    int32_t reported = run->split_count;
    const bool goes_on = run_add_step(run, recorder->world, events, event_count);
    if (is_new) {
        callbacks->on_start(callbacks->context, run);
    }
    for (; reported < run->split_count; reported++) {
        callbacks->on_split(callbacks->context, run, &run->splits[reported]);
    }
    if (!goes_on) {
        end_attempt(recorder, log, attempt, false);
    }
    return goes_on;
}

// Counts a step, and drops the part of the log that no attempt needs once that is half of it.
static void advance_log(StageLog *log) {
    if (log->attempts.count == 0) {
        input_log_release(&log->input_log);
        log->steps = 0;
        return;
    }
    log->steps++;
    const Attempt oldest = log->attempts.items[0];
    if (oldest.first_change > log->input_log.changes.count / 2 ||
        oldest.first_step > MAX_RUN_STEPS) {
        InputLog rest = {0};
        input_log_append(&rest, &log->input_log, oldest.first_change, oldest.first_step, INT32_MAX,
                         NULL);
        input_log_release(&log->input_log);
        log->input_log = rest;
        log->steps -= oldest.first_step;
        for (int32_t i = 0; i < log->attempts.count; i++) {
            log->attempts.items[i].first_change -= oldest.first_change;
            log->attempts.items[i].first_step -= oldest.first_step;
        }
    }
}

void run_recorder_step(RunRecorder *recorder, const PositionHistory *history, const Event *events,
                       int32_t event_count) {
    if (!marks_have(&recorder->world->map->marks, MARK_START) ||
        world_was_paused(recorder->world)) {
        return;
    }
    for (const Event *event = events; event < events + event_count; event++) {
        if (event->kind == EVENT_LAP_START &&
            !state_is_practising(world_state(recorder->world), event->tee)) {
            begin_attempt(recorder, history, event);
        }
    }
    log_inputs(recorder);
    for (StageLog *log = recorder->logs; log < recorder->logs + MAX_STAGES; log++) {
        int32_t kept = 0;
        for (int32_t i = 0; i < log->attempts.count; i++) {
            if (advance_attempt(recorder, log, log->attempts.items[i], events, event_count)) {
                log->attempts.items[kept++] = log->attempts.items[i];
            }
        }
        log->attempts.count = kept;
        advance_log(log);
    }
}
