#include "session/session.h"

#include "base/text.h"
#include "session/fetcher.h"
#include "session/filming.h"
#include "session/joiner.h"
#include "session/lounge.h"
#include "session/playback.h"
#include "session/prediction.h"
#include "sim/arms.h"

#include <math.h>

static const Seconds STATISTICS_PERIOD = 1;

struct Session {
    Joiner *joiner;
    Fetcher fetcher;
    Lounge lounge;
    Filming filming;
    Connection *connection;
    Bus *bus;
    Timekeeper timekeeper;
    Model model;
    Map *map;
    Map *former_map; // views borrow it until they have heard of the new one
    Prediction *prediction;
    Playback *playback;
    Controls controls[MAX_SEATS];
    Team teams[MAX_PLAYERS]; // as last announced
    Phase phases[MAX_SEATS]; // likewise
    bool wants_statistics;
    Seconds last_frame, statistics_due;
};

static void leave_map(Session *session) {
    filming_cut(&session->filming);
    playback_destroy(session->playback);
    prediction_destroy(session->prediction);
    map_destroy(session->map);
    Model *model = &session->model;
    model->tees.count = model->shots.count = model->flags.count = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        model->seats[seat] = (SeatModel){.player = NOBODY, .spotlight = NOBODY};
    }
}

// Takes what the fetcher has come up with so far.
static void poll_fetcher(Session *session) {
    Fetcher *fetcher = &session->fetcher;
    Map *map = fetcher_poll(fetcher, session->connection);
    const WelcomeMessage *welcome = &fetcher->welcome;
    Model *model = &session->model;
    text_copy(model->loading.map_name, sizeof model->loading.map_name, welcome->map_name);
    model->loading.received = fetcher->received;
    model->loading.size = fetcher->active ? welcome->map_size : 0;
    if (map == NULL) {
        return;
    }
    if (session->former_map == NULL) {
        session->former_map = session->map;
        session->map = NULL;
    }
    leave_map(session);
    model->map = session->map = map;
    session->prediction =
        prediction_create(map, &welcome->tunings, session->bus, &session->timekeeper);
    model->rules = prediction_rules(session->prediction);
    model->now = prediction_state(session->prediction);
    session->playback = playback_create(map, model->rules, session->bus);
    text_copy(model->server_name, sizeof model->server_name, welcome->server_name);
    bus_publish(session->bus, &(Notice){.scope = SCOPE_GLOBAL, .name = NOTICE_MAP});
    connection_ready(session->connection);
}

static void on_message(void *context, const Message *message) {
    Session *session = context;
    filming_hear(&session->filming, message);
    switch (message->kind) {
    case MESSAGE_CONNECTED:
        session->model.server_key = message->connected.key;
        joiner_begin(session->joiner, &message->connected);
        joiner_poll(session->joiner, session->connection);
        break;
    case MESSAGE_WELCOME:
        session->model.queue_place = 0;
        session->model.resume = message->welcome.resume;
        fetcher_begin(&session->fetcher, &message->welcome);
        poll_fetcher(session);
        break;
    case MESSAGE_CHUNK:
        fetcher_take(&session->fetcher, session->connection, &message->chunk);
        poll_fetcher(session);
        break;
    case MESSAGE_TUNINGS:
        session->fetcher.welcome.tunings = message->tunings;
        if (session->prediction != NULL) {
            prediction_retune(session->prediction, &message->tunings);
            playback_retune(session->playback, session->model.rules);
        }
        break;
    case MESSAGE_LAP:
    case MESSAGE_PARCEL:
        if (session->timekeeper.on_message != NULL) {
            session->timekeeper.on_message(session->timekeeper.context, message);
        }
        break;
    case MESSAGE_SPOTLIGHT:
        session->model.seats[message->spotlight.seat].spotlight = message->spotlight.player;
        break;
    default:
        if (!lounge_receive(&session->lounge, message, session->last_frame)) {
            connection_close(session->connection, PARTING_REFUSED,
                             "the server sent a message out of turn");
        }
    }
}

static void on_snapshot(void *context, const Snapshot *snapshot) {
    Session *session = context;
    Model *model = &session->model;
    model->link.snapshots++;
    playback_file(session->playback, snapshot,
                  snapshot_reader_schemas(session->connection->reader));
    bool sensible = true;
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++) {
        // A local tee is shown in the present, so what befalls it cannot wait for the timeline.
        if (!event_fits(event, session->map)) {
            sensible = false;
        } else if (model_seat_of(model, event->tee) != NO_SEAT) {
            prediction_confirm(session->prediction, event);
        } else {
            playback_queue(session->playback, event);
        }
    }
    if (snapshot->whole) {
        sensible &=
            prediction_correct(session->prediction, snapshot->ledger, session->connection, model);
    }
    if (model->recording != RECORDING_OFF) {
        filming_take(&session->filming, snapshot, session->connection,
                     &session->fetcher.welcome.tunings, model);
    }
    if (!sensible) {
        connection_close(session->connection, PARTING_REFUSED,
                         "the server sent a snapshot that does not fit the map");
    }
}

Session *session_create(const SessionSetup *setup) {
    Session *session = NEW(Session);
    fetcher_init(&session->fetcher, setup->map_cache, setup->threaded);
    session->filming.disk = setup->demos;
    session->joiner = joiner_create(setup);
    session->bus = bus_create();
    session->lounge = (Lounge){setup->identity, &session->model, .bus = session->bus};
    session->connection = connection_create(&setup->join, setup->outlet,
                                            (ConnectionHandlers){on_snapshot, on_message, session});
    session->model.reason = session->connection->goodbye.reason;
    leave_map(session);
    return session;
}

void session_destroy(Session *session) {
    connection_destroy(session->connection);
    leave_map(session);
    map_destroy(session->former_map);
    joiner_destroy(session->joiner);
    fetcher_release(&session->fetcher);
    lounge_release(&session->lounge);
    free(session->model.tees.items);
    free(session->model.shots.items);
    free(session->model.flags.items);
    bus_destroy(session->bus);
    free(session);
}

const Model *session_model(const Session *session) {
    return &session->model;
}

Bus *session_bus(Session *session) {
    return session->bus;
}

const Tunings *session_tunings(const Session *session) {
    return &session->fetcher.welcome.tunings;
}

void session_set_timekeeper(Session *session, Timekeeper timekeeper) {
    session->timekeeper = timekeeper;
}

void session_receive(Session *session, const Arrival *arrival) {
    connection_receive(session->connection, arrival);
}

static void take_due_steps(Session *session, Seconds now) {
    Connection *connection = session->connection;
    connection_advance(connection, now);
    while (connection_step_is_due(connection)) {
        Input inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            inputs[seat] = controls_input(&session->controls[seat], connection->step);
            controls_commit(&session->controls[seat]);
        }
        connection_log_step(connection, inputs);
    }
    connection_flush(connection, now);
    prediction_catch_up(session->prediction, connection);
}

static void announce_changes(Session *session) {
    const State *state = session->model.now;
    FOR_EACH_ID (id, state->player_ids) {
        if (session->teams[id] != state->players[id].team) {
            session->teams[id] = state->players[id].team;
            bus_publish(session->bus, &(Notice){.scope = id, .name = NOTICE_PROFILE});
        }
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = session->model.seats[seat].player;
        if (id != NOBODY &&
            session->phases[seat] != state->stages[state->players[id].stage].phase) {
            session->phases[seat] = state->stages[state->players[id].stage].phase;
            bus_publish(session->bus, &(Notice){.scope = id, .name = NOTICE_PHASE});
        }
    }
}

static void play(Session *session, Seconds now) {
    Model *model = &session->model;
    take_due_steps(session, now);
    model->tees.count = model->shots.count = model->flags.count = 0;
    prediction_show(session->prediction, session->connection, session->controls,
                    fmax(now - session->last_frame, 0), model);
    const double seen_step =
        playback_show(session->playback, session->connection->reader, now, model);
    model->now = prediction_state(session->prediction);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        session->controls[seat].seen_step = seen_step;
    }
    playback_publish(session->playback, seen_step);
    announce_changes(session);
    if ((session->wants_statistics || model->recording != RECORDING_OFF) &&
        now >= session->statistics_due) {
        session->statistics_due = now + STATISTICS_PERIOD;
        connection_send(session->connection, &(Message){.kind = MESSAGE_ASK_STATS});
    }
}

static void check_recording(Session *session) {
    Error error;
    if (session->filming.writer != NULL && demo_disk_has_failed(session->filming.disk, &error)) {
        session_record(session, RECORDING_OFF);
        error_add_context(&error, "Recording has stopped");
        lounge_remark(&session->lounge, error.text);
    }
}

void session_update(Session *session, Seconds now) {
    Model *model = &session->model;
    joiner_poll(session->joiner, session->connection);
    model->server_trusted = joiner_trusts_server(session->joiner);
    poll_fetcher(session);
    if (session->connection->state == CONNECTION_PLAYING) {
        play(session, now);
    }
    check_recording(session);
    // A match has not begun for a view until a whole snapshot has said who the player is.
    const bool faceless =
        session->connection->state == CONNECTION_PLAYING && model->seats[0].player == NOBODY;
    model->state = faceless ? CONNECTION_LOADING : session->connection->state;
    model->parting = session->connection->goodbye.parting;
    model->link.loss = session->connection->loss;
    model->link.round_trip = session->connection->round_trip;
    session->last_frame = now;
    bus_deliver(session->bus);
    map_destroy(session->former_map);
    session->former_map = NULL;
}

Controls *session_controls(Session *session, int32_t seat) {
    return &session->controls[seat];
}

void session_cycle_weapon(Session *session, int32_t seat, int32_t direction) {
    const PlayerId id = session->model.seats[seat].player;
    if (id == NOBODY) {
        return;
    }
    Controls *controls = &session->controls[seat];
    const Arms *arms = &prediction_state(session->prediction)->tees[id].arms;
    const Weapon from = controls->chose_weapon ? controls->input.weapon : arms_chosen(arms);
    controls_choose(controls, arms_next(arms, from, direction));
}

void session_say(Session *session, int32_t seat, ChatChannel channel, const char *text) {
    assert(channel <= CHANNEL_CONSOLE);
    Message message = {.kind = MESSAGE_SAY, .say = {.seat = seat, .channel = channel}};
    text_copy(message.say.text, sizeof message.say.text, text);
    connection_send(session->connection, &message);
}

void session_whisper(Session *session, int32_t seat, PlayerId to, const char *text) {
    Message message;
    if (lounge_whisper(&session->lounge, session->model.seats[seat].player, to, text, &message)) {
        connection_send(session->connection, &message);
    } else {
        lounge_remark(&session->lounge, "Only a person who is here can be whispered to.");
    }
}

void session_remark(Session *session, const char *text) {
    lounge_remark(&session->lounge, text);
}

void session_ask_record(Session *session, int32_t runners) {
    connection_send(session->connection, &(Message){MESSAGE_ASK_RECORD, .ask_record = {runners}});
}

void session_set_seat(Session *session, int32_t seat, const Profile *profile) {
    assert(seat > 0 || profile != NULL);
    session->connection->taken[seat] = profile != NULL;
    Message message = {.kind = MESSAGE_SEAT, .seat = {.seat = seat, .taken = profile != NULL}};
    if (profile != NULL) {
        message.seat.profile = *profile;
    }
    connection_send(session->connection, &message);
}

void session_set_gaze(Session *session, int32_t seat, Gaze gaze) {
    session->connection->gazes[seat] = gaze;
}

void session_want_statistics(Session *session, bool wanted) {
    session->wants_statistics = wanted;
}

void session_record(Session *session, Recording recording) {
    filming_cut(&session->filming);
    session->model.recording = session->filming.disk != NULL ? recording : RECORDING_OFF;
}

void session_toggle_recording(Session *session) {
    const bool starts = session->model.recording == RECORDING_OFF;
    session_record(session, starts ? RECORDING_BY_HAND : RECORDING_OFF);
    lounge_remark(&session->lounge,
                  session->filming.disk == NULL ? "There is no data folder to record into."
                  : starts                      ? "Recording a demo."
                           : "Recording stopped. Find it under Demos, on the first page.");
}
