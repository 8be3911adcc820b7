#include "session/session.h"

#include "base/text.h"
#include "session/playback.h"
#include "session/prediction.h"
#include "sim/arms.h"

#include <math.h>

static const Seconds STATISTICS_PERIOD = 1;

struct Session {
    SessionSetup setup;
    Connection *connection;
    Bus *bus;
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
    playback_destroy(session->playback);
    prediction_destroy(session->prediction);
    map_destroy(session->map);
    Model *model = &session->model;
    model->tees.count = model->shots.count = model->flags.count = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        model->seats[seat] = (SeatModel){.player = NOBODY, .spotlight = NOBODY};
    }
}

static void on_welcome(Session *session, const WelcomeMessage *welcome) {
    Error error;
    Map *map = session->setup.find_map(session->setup.context, welcome->map_name, welcome->map_hash,
                                       &error);
    if (map == NULL) {
        connection_close(session->connection, error.text);
        return;
    }
    if (session->former_map == NULL) {
        session->former_map = session->map;
        session->map = NULL;
    }
    leave_map(session);
    Model *model = &session->model;
    model->map = session->map = map;
    session->prediction = prediction_create(map, &welcome->tunings, session->bus);
    model->rules = prediction_rules(session->prediction);
    model->now = prediction_state(session->prediction);
    session->playback = playback_create(map, model->rules, session->bus);
    text_copy(model->server_name, sizeof model->server_name, welcome->server_name);
    bus_publish(session->bus, &(Notice){.scope = SCOPE_GLOBAL, .name = NOTICE_MAP});
    connection_ready(session->connection);
}

// A name outlasts its player, since events about them may still be on their way.
static void on_profile(Session *session, const ProfileMessage *message) {
    const PlayerId id = message->player;
    session->model.known[id] = message->present;
    if (message->present) {
        session->model.profiles[id] = message->profile;
        bus_publish(session->bus, &(Notice){.scope = id, .name = NOTICE_PROFILE});
    } else {
        session->model.statistics[id] = (StatsRow){.player = id};
    }
}

static void on_message(void *context, const Message *message) {
    Session *session = context;
    switch (message->kind) {
    case MESSAGE_WELCOME:
        on_welcome(session, &message->welcome);
        break;
    case MESSAGE_PROFILE:
        on_profile(session, &message->profile);
        break;
    case MESSAGE_CHAT:
        bus_publish(session->bus, &(Notice){SCOPE_GLOBAL, NOTICE_CHAT, .chat = message->chat});
        break;
    case MESSAGE_SPOTLIGHT:
        session->model.seats[message->spotlight.seat].spotlight = message->spotlight.player;
        break;
    case MESSAGE_STATS:
        for (int32_t i = 0; i < message->stats.count; i++) {
            session->model.statistics[message->stats.rows[i].player] = message->stats.rows[i];
        }
        break;
    default:
        connection_close(session->connection, "the server sent a message out of turn");
    }
}

static bool makes_sense(const Event *event, const Map *map) {
    const bool about_flag = event->kind >= EVENT_FLAG_TAKEN && event->kind <= EVENT_FLAG_CAPTURED;
    return (event->kind != EVENT_PICKUP || event->amount < map->pickups.count) &&
           (!about_flag || event->amount < map->flags.count);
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
        if (!makes_sense(event, session->map)) {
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
    if (!sensible) {
        connection_close(session->connection,
                         "the server sent a snapshot that does not fit the map");
    }
}

Session *session_create(const SessionSetup *setup) {
    Session *session = NEW(Session);
    session->setup = *setup;
    session->bus = bus_create();
    session->connection = connection_create(&setup->join, setup->outlet,
                                            (ConnectionHandlers){on_snapshot, on_message, session});
    session->model.reason = session->connection->reason;
    leave_map(session);
    return session;
}

void session_destroy(Session *session) {
    connection_destroy(session->connection);
    leave_map(session);
    map_destroy(session->former_map);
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

// Whatever hangs on a tee is drawn where that tee is drawn, be it predicted or in the past.
static void attach_to_tees(Model *model) {
    for (int32_t i = 0; i < model->tees.count; i++) {
        SeenTee *tee = &model->tees.items[i];
        if (tee->core.hook.state == HOOK_ON_TEE) {
            const SeenTee *target = model_tee(model, tee->core.hook.target);
            tee->hook_tip = target != NULL ? target->position : place_of(tee->core.hook.tip);
        }
    }
    for (int32_t i = 0; i < model->flags.count; i++) {
        SeenFlag *flag = &model->flags.items[i];
        const SeenTee *carrier =
            flag->state == FLAG_CARRIED ? model_tee(model, flag->carrier) : NULL;
        flag->position = carrier != NULL ? carrier->position : flag->position;
    }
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
    attach_to_tees(model);
    model->now = prediction_state(session->prediction);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        session->controls[seat].seen_step = seen_step;
    }
    playback_publish(session->playback, seen_step);
    announce_changes(session);
    if (session->wants_statistics && now >= session->statistics_due) {
        session->statistics_due = now + STATISTICS_PERIOD;
        connection_send(session->connection, &(Message){.kind = MESSAGE_ASK_STATS});
    }
}

void session_update(Session *session, Seconds now) {
    Model *model = &session->model;
    if (session->connection->state == CONNECTION_PLAYING) {
        play(session, now);
    }
    // A match has not begun for a view until a whole snapshot has said who the player is.
    const bool faceless =
        session->connection->state == CONNECTION_PLAYING && model->seats[0].player == NOBODY;
    model->state = faceless ? CONNECTION_LOADING : session->connection->state;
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
    const Weapon from = controls->chose_weapon        ? controls->input.weapon
                        : arms->wanted != WEAPON_NONE ? arms->wanted
                                                      : arms->in_hand;
    controls_choose(controls, arms_next(arms, from, direction));
}

void session_say(Session *session, int32_t seat, ChatChannel channel, const char *text) {
    Message message = {.kind = MESSAGE_SAY, .say = {.seat = seat, .channel = channel}};
    text_copy(message.say.text, sizeof message.say.text, text);
    connection_send(session->connection, &message);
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
