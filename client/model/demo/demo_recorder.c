#include "client/model/demo/demo_recorder.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <string.h>

enum { AUTOMATIC_BYTES = 500 << 20 };

void demo_recorder_init(DemoRecorder *recorder, DemoIo *demo_io, bool threaded) {
    if (demo_io != NULL) {
        *recorder =
            (DemoRecorder){demo_io, clip_recorder_create(demo_io_data_folder(demo_io), threaded),
                           .state = NEW(State), .laps = NEW(DemoLaps)};
    }
}

void demo_recorder_release(DemoRecorder *recorder) {
    demo_recorder_end_file(recorder);
    clip_recorder_destroy(recorder->clips);
    free(recorder->state);
    free(recorder->laps);
    *recorder = (DemoRecorder){0};
}

void demo_recorder_end_file(DemoRecorder *recorder) {
    demo_writer_destroy(recorder->writer);
    recorder->writer = NULL;
}

void demo_recorder_leave_map(DemoRecorder *recorder) {
    demo_recorder_end_file(recorder);
    memset(recorder->is_timed, 0, sizeof recorder->is_timed);
    if (recorder->clips != NULL) {
        clip_recorder_leave_map(recorder->clips);
        memset(recorder->laps, 0, sizeof *recorder->laps);
    }
}

void demo_recorder_dispose_of_map(DemoRecorder *recorder, Map *map) {
    if (recorder->clips != NULL && map != NULL) {
        clip_recorder_take_map(recorder->clips, map);
    } else {
        map_destroy(map);
    }
}

// Only public chat is recorded: the rest may be private to this client.
void demo_recorder_message(DemoRecorder *recorder, const Message *message) {
    if (recorder->clips == NULL ||
        (message->kind == MESSAGE_CHAT && message->chat.channel != CHANNEL_ALL)) {
        return;
    }
    ClipBuffer *buffer = clip_recorder_buffer(recorder->clips);
    if (buffer != NULL) {
        demo_writer_message(clip_buffer_writer(buffer), message);
    }
    if (recorder->writer != NULL) {
        demo_writer_message(recorder->writer, message);
    }
}

// What the server has said before the writer began.
static void add_earlier_notes(DemoWriter *writer, const Model *model) {
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        const MatchMod *mod = &model->mods[slot];
        DemoNote note = {NOTE_MOD, .mod = {slot, mod->is_off ? MOD_DATA_OFF : MOD_DATA_SHARED,
                                           .size = mod->shared_size}};
        memcpy(note.mod.data, mod->shared, (size_t)mod->shared_size);
        demo_writer_note(writer, &note);
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id]) {
            demo_writer_note(
                writer,
                &(DemoNote){NOTE_PROFILE, .profile = {id, true, .profile = model->profiles[id]}});
        }
    }
}

static DemoHead head_of(const State *state, const Tunings *tunings, const Model *model,
                        PlayerId own) {
    const StageId stage = state->players[own].stage;
    DemoHead head = {{.player = own}, *tunings, model->map, .mod_count = model->mod_count};
    DemoLabel *label = &head.label;
    text_copy(label->map, sizeof label->map, model->map->name);
    const ModManifest *mod = model_rules_mod(model, stage);
    text_copy(label->mode, sizeof label->mode,
              mod != NULL ? mod->name : stage_mode(&state->stages[stage])->name);
    text_copy(label->server, sizeof label->server, model->server_name);
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        head.mods[slot] = model->mods[slot].active;
    }
    return head;
}

static void start_file(DemoRecorder *recorder, const DemoHead *head, const Model *model) {
    const DemoDestination destination = model->recording == RECORDING_AUTOMATIC
                                            ? (DemoDestination){DEMOS_AUTOMATIC, AUTOMATIC_BYTES}
                                            : (DemoDestination){.category = DEMOS_MANUAL};
    recorder->writer = demo_writer_create(recorder->demo_io, destination, &head->label, head->map,
                                          demo_layout_native(&head->tunings));
    for (int32_t slot = 0; slot < head->mod_count; slot++) {
        demo_writer_add_mod(recorder->writer, &head->mods[slot]);
    }
    add_earlier_notes(recorder->writer, model);
}

// The server does not send a client its own aim and keys, so they come from its input log.
static IdSet restore_inputs(State *state, const PlayerId seats[MAX_SEATS],
                            const Input inputs[MAX_SEATS]) {
    IdSet owned = {0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seats[seat] != NOBODY) {
            state->tees[seats[seat]].input.aim = inputs[seat].aim;
            state->tees[seats[seat]].input.move = inputs[seat].move;
            id_set_add(&owned, seats[seat]);
        }
    }
    return owned;
}

static void start_what_is_due(DemoRecorder *recorder, const Tunings *tunings, const Model *model,
                              PlayerId own) {
    const State *state = recorder->state;
    const int32_t matches = state->stages[state->players[own].stage].matches;
    const bool new_match = model->recording == RECORDING_AUTOMATIC && matches > recorder->matches;
    recorder->matches = matches;
    if (recorder->writer != NULL && (new_match || demo_writer_is_full(recorder->writer, state))) {
        demo_recorder_end_file(recorder);
    }
    if (recorder->writer == NULL && model->recording != RECORDING_OFF) {
        const DemoHead head = head_of(state, tunings, model, own);
        start_file(recorder, &head, model);
    }
    if (clip_recorder_buffer(recorder->clips) == NULL) {
        const DemoHead head = head_of(state, tunings, model, own);
        clip_recorder_begin(recorder->clips, &head);
        add_earlier_notes(clip_buffer_writer(clip_recorder_buffer(recorder->clips)), model);
    }
}

// Snapshots have no split times, so those of the local players come from their lap timers.
static void update_laps(DemoRecorder *recorder, const Snapshot *snapshot,
                        const PlayerId seats[MAX_SEATS]) {
    demo_laps_update(recorder->laps, recorder->state, snapshot->events, snapshot->event_count);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (recorder->is_timed[seat] && recorder->timed_laps[seat].player == seats[seat]) {
            demo_laps_refine(recorder->laps, &recorder->timed_laps[seat]);
        }
    }
}

static void add_tables(DemoWriter *writer, const DemoRecorder *recorder, const Model *model) {
    demo_writer_player_tunings(writer, model->tunings);
    demo_writer_laps(writer, recorder->laps);
}

void demo_recorder_snapshot(DemoRecorder *recorder, const Snapshot *snapshot,
                            const RecordSchemas *schemas, const Input inputs[MAX_SEATS],
                            const Tunings *tunings, const Model *model) {
    if (recorder->clips == NULL) {
        return;
    }
    PlayerId seats[MAX_SEATS];
    const bool is_valid =
        snapshot_frame_to_state(snapshot->records, schemas, model->map, recorder->state, seats);
    const bool usable = is_valid && snapshot->complete && seats[0] != NOBODY;
    if (is_valid && map_has_course(model->map)) {
        update_laps(recorder, snapshot, seats);
    }
    if (usable) {
        start_what_is_due(recorder, tunings, model, seats[0]);
    }
    ClipBuffer *buffer = clip_recorder_buffer(recorder->clips);
    if (buffer != NULL) {
        clip_buffer_add_events(buffer, snapshot->events, snapshot->event_count);
    }
    if (recorder->writer != NULL) {
        demo_writer_events(recorder->writer, snapshot->events, snapshot->event_count);
    }
    if (!usable) {
        return;
    }
    const IdSet owned = restore_inputs(recorder->state, seats, inputs);
    add_tables(clip_buffer_writer(buffer), recorder, model);
    clip_buffer_add_frame(buffer, recorder->state, model->rules, &owned);
    if (recorder->writer != NULL) {
        add_tables(recorder->writer, recorder, model);
        demo_writer_frame(recorder->writer, recorder->state, model->rules, &owned);
    }
}
