#include "session/filming.h"

#include "base/text.h"
#include "sim/mode.h"

enum { AUTOMATIC_BYTES = 500 << 20 };

void filming_cut(Filming *filming) {
    demo_writer_destroy(filming->writer);
    free(filming->state);
    *filming = (Filming){.disk = filming->disk};
}

// The server's remarks are left out: they may be meant for this client alone.
void filming_hear(Filming *filming, const Message *message) {
    if (filming->writer != NULL &&
        (message->kind != MESSAGE_CHAT || message->chat.channel == CHANNEL_ALL)) {
        demo_writer_message(filming->writer, message);
    }
}

static void start(Filming *filming, const Tunings *tunings, const Model *model, PlayerId own) {
    const Stage *stage = &filming->state->stages[filming->state->players[own].stage];
    DemoLabel label = {.player = own};
    text_copy(label.map, sizeof label.map, model->map->name);
    text_copy(label.mode, sizeof label.mode, stage_mode(stage)->name);
    text_copy(label.server, sizeof label.server, model->server_name);
    const DemoPlace place = model->recording == RECORDING_AUTOMATIC
                                ? (DemoPlace){DEMOS_AUTOMATIC, AUTOMATIC_BYTES}
                                : (DemoPlace){.drawer = DEMOS_KEPT};
    filming->writer =
        demo_writer_create(filming->disk, place, &label, model->map, demo_layout_native(tunings));
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (model->known[id]) {
            filming_hear(
                filming,
                &(Message){MESSAGE_PROFILE, .profile = {id, true, .profile = model->profiles[id]}});
        }
    }
}

// A client is not told its own aim and keys, but has them in its log.
static IdSet restore_inputs(State *state, const PlayerId seats[MAX_SEATS],
                            const Connection *connection) {
    IdSet owned = {0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (seats[seat] != NOBODY) {
            const Input *logged = &connection->log[state->step % INPUT_LOG_STEPS][seat];
            state->tees[seats[seat]].input.aim = logged->aim;
            state->tees[seats[seat]].input.move = logged->move;
            id_set_add(&owned, seats[seat]);
        }
    }
    return owned;
}

static void take_frame(Filming *filming, const PlayerId seats[MAX_SEATS],
                       const Connection *connection, const Model *model) {
    const IdSet owned = restore_inputs(filming->state, seats, connection);
    demo_writer_frame(filming->writer, filming->state, model->rules, &owned);
}

static void roll_on(Filming *filming, const Tunings *tunings, const Model *model, PlayerId own) {
    const State *state = filming->state;
    const int32_t matches = state->stages[state->players[own].stage].matches;
    const bool new_match = model->recording == RECORDING_AUTOMATIC && matches > filming->matches;
    filming->matches = matches;
    if (filming->writer != NULL && (new_match || demo_writer_is_full(filming->writer, state))) {
        demo_writer_destroy(filming->writer);
        filming->writer = NULL;
    }
    if (filming->writer == NULL) {
        start(filming, tunings, model, own);
    }
}

void filming_take(Filming *filming, const Snapshot *snapshot, const Connection *connection,
                  const Tunings *tunings, const Model *model) {
    if (filming->state == NULL) {
        filming->state = NEW(State);
    }
    PlayerId seats[MAX_SEATS];
    const bool usable =
        snapshot->whole &&
        ledger_to_state(snapshot->ledger, snapshot_reader_schemas(connection->reader), model->map,
                        filming->state, seats) &&
        seats[0] != NOBODY;
    if (usable) {
        roll_on(filming, tunings, model, seats[0]);
    }
    if (filming->writer != NULL) {
        demo_writer_events(filming->writer, snapshot->events, snapshot->event_count);
    }
    if (usable) {
        take_frame(filming, seats, connection, model);
    }
}
