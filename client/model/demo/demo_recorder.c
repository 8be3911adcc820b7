#include "client/model/demo/demo_recorder.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <string.h>

enum { AUTOMATIC_BYTES = 500 << 20 };

void demo_recorder_end_file(DemoRecorder *recorder) {
    demo_writer_destroy(recorder->writer);
    free(recorder->state);
    *recorder = (DemoRecorder){.demo_io = recorder->demo_io};
}

// Only public chat is recorded: the rest may be private to this client.
void demo_recorder_message(DemoRecorder *recorder, const Message *message) {
    if (recorder->writer != NULL &&
        (message->kind != MESSAGE_CHAT || message->chat.channel == CHANNEL_ALL)) {
        demo_writer_message(recorder->writer, message);
    }
}

static void add_mods(DemoRecorder *recorder, const Model *model) {
    for (int32_t slot = 0; slot < model->mod_count; slot++) {
        const MatchMod *mod = &model->mods[slot];
        demo_writer_add_mod(recorder->writer, &mod->active);
        Message message = {MESSAGE_MOD_DATA,
                           .mod_data = {slot, mod->is_off ? MOD_DATA_OFF : MOD_DATA_SHARED,
                                        .size = mod->shared_size}};
        memcpy(message.mod_data.data, mod->shared, (size_t)mod->shared_size);
        demo_recorder_message(recorder, &message);
    }
}

static void start_file(DemoRecorder *recorder, const Tunings *tunings, const Model *model,
                       PlayerId own) {
    const Stage *stage = &recorder->state->stages[recorder->state->players[own].stage];
    DemoLabel label = {.player = own};
    text_copy(label.map, sizeof label.map, model->map->name);
    const ModManifest *mod = model_rules_mod(model, recorder->state->players[own].stage);
    text_copy(label.mode, sizeof label.mode, mod != NULL ? mod->name : stage_mode(stage)->name);
    text_copy(label.server, sizeof label.server, model->server_name);
    const DemoDestination destination = model->recording == RECORDING_AUTOMATIC
                                            ? (DemoDestination){DEMOS_AUTOMATIC, AUTOMATIC_BYTES}
                                            : (DemoDestination){.category = DEMOS_MANUAL};
    recorder->writer = demo_writer_create(recorder->demo_io, destination, &label, model->map,
                                          demo_layout_native(tunings));
    add_mods(recorder, model);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id]) {
            demo_recorder_message(
                recorder,
                &(Message){MESSAGE_PROFILE, .profile = {id, true, .profile = model->profiles[id]}});
        }
    }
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

static void start_file_if_due(DemoRecorder *recorder, const Tunings *tunings, const Model *model,
                              PlayerId own) {
    const State *state = recorder->state;
    const int32_t matches = state->stages[state->players[own].stage].matches;
    const bool new_match = model->recording == RECORDING_AUTOMATIC && matches > recorder->matches;
    recorder->matches = matches;
    if (recorder->writer != NULL && (new_match || demo_writer_is_full(recorder->writer, state))) {
        demo_writer_destroy(recorder->writer);
        recorder->writer = NULL;
    }
    if (recorder->writer == NULL) {
        start_file(recorder, tunings, model, own);
    }
}

void demo_recorder_snapshot(DemoRecorder *recorder, const Snapshot *snapshot,
                            const RecordSchemas *schemas, const Input inputs[MAX_SEATS],
                            const Tunings *tunings, const Model *model) {
    if (recorder->state == NULL) {
        recorder->state = NEW(State);
    }
    PlayerId seats[MAX_SEATS];
    const bool usable =
        snapshot->complete &&
        snapshot_frame_to_state(snapshot->records, schemas, model->map, recorder->state, seats) &&
        seats[0] != NOBODY;
    if (usable) {
        start_file_if_due(recorder, tunings, model, seats[0]);
    }
    if (recorder->writer != NULL) {
        demo_writer_events(recorder->writer, snapshot->events, snapshot->event_count);
    }
    if (usable) {
        const IdSet owned = restore_inputs(recorder->state, seats, inputs);
        demo_writer_player_tunings(recorder->writer, model->tunings);
        demo_writer_frame(recorder->writer, recorder->state, model->rules, &owned);
    }
}
