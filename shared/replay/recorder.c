#include "replay/recorder.h"

#include "base/text.h"

typedef struct {
    Run *run;
    int32_t first_stroke, first_step; // on its stage's tape
} Attempt;

// The attempts on one stage share one script, which reaches back to the oldest of them.
typedef struct {
    Script script;
    int32_t steps;
    LIST(Attempt) attempts; // oldest first
} Tape;

struct Recorder {
    World *world;
    Tunings tunings;
    uint64_t map_hash; // 0 until it is needed
    RecorderHandlers handlers;
    Tape tapes[MAX_STAGES];
};

Recorder *recorder_create(World *world, const Tunings *tunings, RecorderHandlers handlers) {
    Recorder *recorder = NEW(Recorder);
    *recorder = (Recorder){world, *tunings, .handlers = handlers};
    return recorder;
}

// When a crowded race ends, everyone's attempt does, and each would take a copy of the whole tape.
static void end_attempt(Recorder *recorder, const Tape *tape, Attempt attempt, bool too_long) {
    Run *run = attempt.run;
    IdSet runner = {0};
    id_set_add(&runner, run->runner);
    const bool alone = !run_is_finished(run) &&
                       tape->script.strokes.count - attempt.first_stroke > MOST_UNFINISHED_STROKES;
    if (alone) {
        run = run_with_only(attempt.run, &runner);
        run_destroy(attempt.run);
    }
    script_append(&run->script, &tape->script, attempt.first_stroke, attempt.first_step, run->steps,
                  alone ? &runner : NULL);
    recorder->handlers.ended(recorder->handlers.context, run, too_long);
}

void recorder_destroy(Recorder *recorder) {
    for (StageId stage = 0; recorder != NULL && stage < MAX_STAGES; stage++) {
        Tape *tape = &recorder->tapes[stage];
        for (int32_t i = 0; i < tape->attempts.count; i++) {
            end_attempt(recorder, tape, tape->attempts.items[i], false);
        }
        script_release(&tape->script);
        free(tape->attempts.items);
    }
    free(recorder);
}

static void note_command(Tape *tape, Command command) {
    Stroke stroke;
    if (tape->attempts.count > 0 && stroke_of_command(tape->steps, command, &stroke)) {
        *LIST_ADD(tape->script.strokes) = stroke;
    }
}

static void note_arrival(Tape *tape, const State *state, PlayerId id) {
    if (tape->attempts.count > 0) {
        *LIST_ADD(tape->script.strokes) =
            (Stroke){tape->steps, STROKE_ARRIVE, (uint8_t)id, tape->script.arrivals.count};
        *LIST_ADD(tape->script.arrivals) = (Entrant){id, state->players[id], state->tees[id]};
    }
}

// To a stage, a player who goes to another has left, and one who comes from another has arrived.
const char *recorder_apply(Recorder *recorder, Command command, Events *events) {
    const State *state = world_state(recorder->world);
    const Player *player = &state->players[command.player];
    Tape *before = player->present ? &recorder->tapes[player->stage] : NULL;
    const char *refusal = world_apply(recorder->world, command, events);
    Tape *after = player->present ? &recorder->tapes[player->stage] : NULL;
    if (command.kind == COMMAND_WAKE) {
        // A run has no word for it, but taking the same stance again does just that.
        command = (Command){COMMAND_STANCE, command.player, (int32_t)player->stance};
    }
    if (before != NULL && refusal == NULL) {
        note_command(before,
                     before == after ? command : (Command){COMMAND_LEAVE, command.player, 0});
    }
    if (after != NULL && after != before) {
        note_arrival(after, state, command.player);
    }
    return refusal;
}

static void begin_attempt(Recorder *recorder, const History *history, const Event *start) {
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
    run->simulation = SIMULATION_VERSION;
    run->tunings = recorder->tunings;
    run->runner = start->tee;
    run_start_from(&run->start, world_previous(world), start->stage, history);
    *LIST_ADD(tape->attempts) = (Attempt){run, tape->script.strokes.count, tape->steps};
}

static void note_inputs(Recorder *recorder) {
    const State *state = world_state(recorder->world);
    FOR_EACH_ID (id, state->player_ids) {
        Tape *tape = &recorder->tapes[state->players[id].stage];
        if (tape->attempts.count > 0) {
            const Stroke stroke = stroke_of_input(tape->steps, id, &state->tees[id].input);
            if (stroke.value !=
                stroke_of_input(0, id, &world_previous(recorder->world)->tees[id].input).value) {
                *LIST_ADD(tape->script.strokes) = stroke;
            }
        }
    }
}

// Returns whether it goes on.
static bool follow(Recorder *recorder, const Tape *tape, Attempt attempt, const Event *events,
                   int32_t event_count) {
    const RecorderHandlers *handlers = &recorder->handlers;
    Run *run = attempt.run;
    if (tape->script.strokes.count - attempt.first_stroke > MAX_STROKES ||
        run->steps == MAX_RUN_STEPS) {
        end_attempt(recorder, tape, attempt, true);
        return false;
    }
    const bool is_new = run->steps == 0;
    int32_t told = run->split_count;
    const bool goes_on = run_follow(run, recorder->world, events, event_count);
    if (is_new) {
        handlers->began(handlers->context, run);
    }
    for (; told < run->split_count; told++) {
        handlers->passed(handlers->context, run, &run->splits[told]);
    }
    if (!goes_on) {
        end_attempt(recorder, tape, attempt, false);
    }
    return goes_on;
}

// Drops what no attempt reaches back to, once that is half of the tape.
static void wind_on(Tape *tape) {
    if (tape->attempts.count == 0) {
        script_release(&tape->script);
        tape->steps = 0;
        return;
    }
    tape->steps++;
    const Attempt oldest = tape->attempts.items[0];
    if (oldest.first_stroke > tape->script.strokes.count / 2 || oldest.first_step > MAX_RUN_STEPS) {
        Script rest = {0};
        script_append(&rest, &tape->script, oldest.first_stroke, oldest.first_step, INT32_MAX,
                      NULL);
        script_release(&tape->script);
        tape->script = rest;
        tape->steps -= oldest.first_step;
        for (int32_t i = 0; i < tape->attempts.count; i++) {
            tape->attempts.items[i].first_stroke -= oldest.first_stroke;
            tape->attempts.items[i].first_step -= oldest.first_step;
        }
    }
}

void recorder_step(Recorder *recorder, const History *history, const Event *events,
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
