#include "client/model/net/session.h"

#include "client/model/demo/demo_recorder.h"
#include "client/model/demo/replay_player.h"
#include "client/model/net/download.h"
#include "client/model/net/join_steps.h"
#include "client/model/net/prediction.h"
#include "client/model/world/interpolation.h"
#include "client/model/world/lobby_state.h"
#include "client/model/world/match_mods.h"
#include "shared/base/text.h"
#include "shared/sim/inventory.h"
#include "shared/sim/pause.h"

#include <math.h>

static const Seconds STATISTICS_PERIOD = 1;
// For the scoreboard of a clip, the statistics come so seldom that they cost next to no traffic.
static const Seconds CLIP_STATISTICS_PERIOD = 5;
static const double CLIP_STATISTICS_ROWS_PER_SECOND = 8;

struct Session {
    JoinSteps *join_steps;
    ClientDownload download;
    LobbyState lobby;
    DemoRecorder recorder;
    ReplayPlayer replay_player;
    Connection *connection;
    EventBus *bus;
    RaceCallbacks race_callbacks;
    Model model;
    Map *map;
    Map *previous_map; // views use it until they get MODEL_EVENT_MAP
    Prediction *prediction;
    Interpolation *interpolation;
    InputLatch latch[MAX_SEATS];
    SeatMessage seats[MAX_SEATS]; // as last sent
    Team teams[MAX_PLAYERS];      // as last announced
    Phase phases[MAX_SEATS];      // likewise
    bool wants_statistics;
    bool menu_is_open; // as the server knows it
    Seconds last_frame, statistics_asked_at;
};

static void leave_map(Session *session) {
    demo_recorder_leave_map(&session->recorder);
    interpolation_destroy(session->interpolation);
    prediction_destroy(session->prediction);
    demo_recorder_dispose_of_map(&session->recorder, session->map);
    Model *model = &session->model;
    match_mods_clear(model);
    model->tees.count = model->shots.count = model->flags.count = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        model->seats[seat] = (SeatModel){.player = NOBODY, .auto_camera_target = NOBODY};
    }
}

// Updates the download's progress, and enters the map once it has loaded.
static void poll_download(Session *session) {
    ClientDownload *download = &session->download;
    Map *map = download_poll(download, session->connection);
    const WelcomeMessage *welcome = &download->welcome;
    Model *model = &session->model;
    text_copy(model->loading.map_name, sizeof model->loading.map_name, welcome->map_name);
    model->loading.received = download->received;
    model->loading.size = download->active ? download_size(download) : 0;
    const ModOffer *offer = download_current_mod(download);
    text_copy(model->loading.mod_name, sizeof model->loading.mod_name,
              offer != NULL ? offer->name : "");
    if (map == NULL) {
        return;
    }
    if (session->previous_map == NULL) {
        session->previous_map = session->map;
        session->map = NULL;
    }
    leave_map(session);
    model->map = session->map = map;
    for (int32_t slot = 0; slot < download->mod_count; slot++) {
        match_mods_add(model, &download->mods[slot]);
    }
    session->prediction =
        prediction_create(map, &welcome->tunings, session->bus, &session->race_callbacks);
    model->rules = prediction_rules(session->prediction);
    model->tunings = prediction_tunings(session->prediction);
    model->now = prediction_state(session->prediction);
    session->interpolation = interpolation_create(map, model->rules, session->bus);
    text_copy(model->server_name, sizeof model->server_name, welcome->server_name);
    event_bus_publish(session->bus, &(ModelEvent){.scope = SCOPE_GLOBAL, .name = MODEL_EVENT_MAP});
    connection_ready(session->connection);
}

static void on_message(void *context, const Message *message) {
    Session *session = context;
    demo_recorder_message(&session->recorder, message);
    switch (message->kind) {
    case MESSAGE_CONNECTED:
        session->model.server_key = message->connected.key;
        join_steps_begin(session->join_steps, &message->connected);
        join_steps_poll(session->join_steps, session->connection);
        break;
    case MESSAGE_MOD_OFFER:
        download_add_offer(&session->download, &message->mod_offer);
        break;
    case MESSAGE_WELCOME:
        session->model.queue_place = 0;
        session->model.resume = message->welcome.resume;
        download_begin(&session->download, &message->welcome);
        poll_download(session);
        break;
    case MESSAGE_DOWNLOAD_CHUNK:
        download_add_chunk(&session->download, session->connection, &message->download_chunk);
        poll_download(session);
        break;
    case MESSAGE_TUNINGS:
        session->download.welcome.tunings = message->tunings;
        if (session->prediction != NULL) {
            prediction_retune(session->prediction, &message->tunings);
            interpolation_retune(session->interpolation, session->model.rules);
        }
        break;
    case MESSAGE_PLAYER_TUNINGS:
        if (session->prediction != NULL) {
            prediction_retune_players(session->prediction, &message->player_tunings);
        }
        break;
    case MESSAGE_LAP:
    case MESSAGE_RUN_TRANSFER:
        if (session->race_callbacks.on_message != NULL) {
            session->race_callbacks.on_message(session->race_callbacks.context, message);
        }
        break;
    case MESSAGE_REPLAY_CHUNK:
        replay_player_receive(&session->replay_player, &message->replay_chunk, &session->model);
        break;
    case MESSAGE_AUTO_CAMERA:
        session->model.seats[message->auto_camera.seat].auto_camera_target =
            message->auto_camera.player;
        break;
    default:
        if (!lobby_state_receive(&session->lobby, message, session->last_frame)) {
            connection_close(session->connection, DISCONNECT_REFUSED,
                             "the server sent a message out of turn");
        }
    }
}

static void on_snapshot(void *context, const Snapshot *snapshot) {
    Session *session = context;
    Model *model = &session->model;
    model->net_stats.snapshots++;
    const RecordSchemas *schemas = snapshot_reader_schemas(session->connection->reader);
    interpolation_add_snapshot(session->interpolation, snapshot, schemas);
    bool valid = true;
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++) {
        // A local tee is predicted, so its events are not delayed for interpolation.
        if (!event_is_valid(event, session->map)) {
            valid = false;
        } else if (model_seat_of(model, event->tee) != NO_SEAT) {
            prediction_confirm(session->prediction, event);
        } else if (!prediction_replaces_event(session->prediction, event)) {
            interpolation_queue_event(session->interpolation, event);
        }
    }
    if (snapshot->complete) {
        valid &=
            prediction_correct(session->prediction, snapshot->records, session->connection, model);
    }
    if (valid) {
        const uint32_t step = snapshot->records->tick * STEPS_PER_TICK;
        demo_recorder_snapshot(&session->recorder, snapshot, schemas,
                               session->connection->log[step % INPUT_LOG_STEPS],
                               &session->download.welcome.tunings, model);
    }
    if (!valid) {
        connection_close(session->connection, DISCONNECT_REFUSED,
                         "the server sent a snapshot that does not fit the map");
    }
}

Session *session_create(const SessionSetup *setup) {
    Session *session = NEW(Session);
    download_init(&session->download, setup->map_cache, setup->threaded);
    demo_recorder_init(&session->recorder, setup->demos, setup->threaded);
    session->statistics_asked_at = -HUGE_VAL;
    session->seats[0] = (SeatMessage){.taken = true, .profile = setup->join.profile};
    session->join_steps =
        join_steps_create(&(JoinStepsSetup){setup->known_servers, setup->address, setup->password,
                                            setup->accepted_key, setup->threaded});
    session->bus = event_bus_create();
    session->lobby = (LobbyState){setup->identity, &session->model, .bus = session->bus};
    session->connection = connection_create(&setup->join, setup->sink,
                                            (ConnectionHandlers){on_snapshot, on_message, session});
    session->model.reason = session->connection->goodbye.reason;
    leave_map(session);
    return session;
}

void session_destroy(Session *session) {
    connection_destroy(session->connection);
    demo_recorder_release(&session->recorder);
    leave_map(session);
    map_destroy(session->previous_map);
    join_steps_destroy(session->join_steps);
    download_release(&session->download);
    replay_player_release(&session->replay_player);
    lobby_state_release(&session->lobby);
    free(session->model.tees.items);
    free(session->model.shots.items);
    free(session->model.flags.items);
    event_bus_destroy(session->bus);
    free(session);
}

const Model *session_model(const Session *session) {
    return &session->model;
}

EventBus *session_bus(Session *session) {
    return session->bus;
}

const Tunings *session_tunings(const Session *session) {
    return &session->download.welcome.tunings;
}

void session_set_race_callbacks(Session *session, RaceCallbacks race_callbacks) {
    session->race_callbacks = race_callbacks;
}

void session_receive(Session *session, const ReceivedMessage *received) {
    connection_receive(session->connection, received);
}

// A press during a pause would otherwise act in the first step after it.
static void drop_paused_presses(Session *session, uint32_t step) {
    const State *state = prediction_state(session->prediction);
    const int32_t ahead = (int32_t)MIN(step - MIN(step, state->step), MAX_TIMER);
    if (!pause_halts_play(&state->pause) || pause_steps_played(&state->pause, ahead + 1) > 0) {
        return;
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = session->model.seats[seat].player;
        if (id != NOBODY) {
            input_latch_drop_presses(&session->latch[seat], &state->tees[id].input);
        }
    }
}

static void take_due_steps(Session *session, Seconds now) {
    Connection *connection = session->connection;
    connection_advance(connection, now);
    while (connection_step_is_due(connection)) {
        drop_paused_presses(session, connection->step);
        Input inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            inputs[seat] = input_latch_input(&session->latch[seat], connection->step);
            input_latch_commit(&session->latch[seat]);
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
            event_bus_publish(session->bus,
                              &(ModelEvent){.scope = id, .name = MODEL_EVENT_PROFILE});
        }
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = session->model.seats[seat].player;
        if (id != NOBODY &&
            session->phases[seat] != state->stages[state->players[id].stage].phase) {
            session->phases[seat] = state->stages[state->players[id].stage].phase;
            event_bus_publish(session->bus, &(ModelEvent){.scope = id, .name = MODEL_EVENT_PHASE});
        }
    }
}

static void ask_for_statistics(Session *session, Seconds now) {
    const Model *model = &session->model;
    const bool is_wanted = session->wants_statistics || model->recording != RECORDING_OFF;
    const Seconds period = is_wanted
                               ? STATISTICS_PERIOD
                               : fmax(CLIP_STATISTICS_PERIOD, model->now->player_ids.count /
                                                                  CLIP_STATISTICS_ROWS_PER_SECOND);
    if ((is_wanted || session->recorder.clips != NULL) &&
        now >= session->statistics_asked_at + period) {
        session->statistics_asked_at = now;
        connection_send(session->connection, &(Message){.kind = MESSAGE_ASK_STATS});
    }
}

static void play(Session *session, Seconds now) {
    Model *model = &session->model;
    take_due_steps(session, now);
    model->tees.count = model->shots.count = model->flags.count = 0;
    prediction_fill_model(session->prediction, session->connection, session->latch,
                          fmax(now - session->last_frame, 0), model);
    const double seen_step =
        interpolation_fill_model(session->interpolation, session->connection->reader, now, model);
    model->now = prediction_state(session->prediction);
    // Lag counts only the steps that were played.
    const double paused_since = (model->predicted.step - moment_game_step(model->predicted)) -
                                (seen_step - moment_game_step(model->interpolated));
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        session->latch[seat].seen_step = seen_step + paused_since;
    }
    interpolation_publish_events(session->interpolation, seen_step);
    replay_player_update(&session->replay_player, fmax(now - session->last_frame, 0),
                         snapshot_reader_schemas(session->connection->reader), model, session->bus);
    announce_changes(session);
    ask_for_statistics(session, now);
}

static void check_recording(Session *session) {
    if (session->recorder.clips != NULL) {
        clip_recorder_update(session->recorder.clips);
    }
    Error error;
    if (session->recorder.writer != NULL && demo_io_has_failed(session->recorder.demo_io, &error)) {
        session_record(session, RECORDING_OFF);
        error_add_context(&error, "Recording has stopped");
        lobby_state_print(&session->lobby, error.text);
    }
}

void session_update(Session *session, Seconds now) {
    Model *model = &session->model;
    join_steps_poll(session->join_steps, session->connection);
    model->server_trusted = join_steps_trusts_server(session->join_steps);
    poll_download(session);
    if (session->connection->state == CONNECTION_PLAYING) {
        play(session, now);
    }
    check_recording(session);
    // Views see the match only once a complete snapshot has given the first seat its player.
    const bool awaits_player =
        session->connection->state == CONNECTION_PLAYING && model->seats[0].player == NOBODY;
    model->state = awaits_player ? CONNECTION_LOADING : session->connection->state;
    model->cause = session->connection->goodbye.cause;
    model->net_stats.loss = session->connection->loss;
    model->net_stats.round_trip = session->connection->round_trip;
    session->last_frame = now;
    event_bus_deliver(session->bus);
    demo_recorder_dispose_of_map(&session->recorder, session->previous_map);
    session->previous_map = NULL;
}

InputLatch *session_input_latch(Session *session, int32_t seat) {
    return &session->latch[seat];
}

void session_cycle_weapon(Session *session, int32_t seat, int32_t direction) {
    const PlayerId id = session->model.seats[seat].player;
    if (id == NOBODY) {
        return;
    }
    InputLatch *latch = &session->latch[seat];
    const Inventory *arms = &prediction_state(session->prediction)->tees[id].arms;
    const Weapon from = latch->chose_weapon ? latch->input.weapon : inventory_selected(arms);
    input_latch_choose_weapon(latch, inventory_next_weapon(arms, from, direction));
}

void session_say(Session *session, int32_t seat, ChatChannel channel, const char *text) {
    assert(channel <= CHANNEL_CONSOLE);
    Message message = {.kind = MESSAGE_SAY, .say = {.seat = seat, .channel = channel}};
    text_copy(message.say.text, sizeof message.say.text, text);
    connection_send(session->connection, &message);
}

void session_host_action(Session *session, const HostAction *action) {
    connection_send(session->connection, &(Message){MESSAGE_HOST_ACTION, .host_action = *action});
}

void session_send_command(Session *session, int32_t seat, const GameCommand *command) {
    connection_send(session->connection, &(Message){MESSAGE_COMMAND, .command = {seat, *command}});
}

void session_ask_host_lists(Session *session) {
    connection_send(session->connection, &(Message){.kind = MESSAGE_ASK_HOST_LISTS});
}

void session_whisper(Session *session, int32_t seat, PlayerId to, const char *text) {
    Message message;
    if (lobby_state_whisper(&session->lobby, session->model.seats[seat].player, to, text,
                            &message)) {
        connection_send(session->connection, &message);
    } else {
        lobby_state_print(&session->lobby, "Only a person who is here can be whispered to.");
    }
}

void session_send_to_mod(Session *session, const ModData *data) {
    assert(data->kind == MOD_DATA_MESSAGE || data->kind == MOD_DATA_BUTTON);
    if (session->connection->state == CONNECTION_PLAYING) {
        connection_send(session->connection, &(Message){MESSAGE_MOD_DATA, .mod_data = *data});
    }
}

void session_print(Session *session, const char *text) {
    lobby_state_print(&session->lobby, text);
}

void session_ask_record(Session *session, int32_t runners) {
    connection_send(session->connection, &(Message){MESSAGE_ASK_RECORD, .ask_record = {runners}});
}

void session_set_unplugged(Session *session, int32_t seat, bool is_unplugged) {
    if (session->seats[seat].taken && session->seats[seat].is_unplugged != is_unplugged) {
        session->seats[seat].is_unplugged = is_unplugged;
        connection_send(session->connection,
                        &(Message){MESSAGE_SEAT, .seat = session->seats[seat]});
    }
}

static void send_seat(Session *session, int32_t seat, const Profile *profile, bool is_dummy) {
    assert(seat > 0 || profile != NULL);
    session->connection->taken[seat] = profile != NULL;
    Message message = {.kind = MESSAGE_SEAT, .seat = {.seat = seat, .taken = profile != NULL}};
    if (profile != NULL) {
        message.seat.profile = *profile;
        message.seat.is_unplugged = session->seats[seat].is_unplugged;
        message.seat.is_dummy = is_dummy;
    }
    session->seats[seat] = message.seat;
    connection_send(session->connection, &message);
}

void session_set_seat(Session *session, int32_t seat, const Profile *profile) {
    send_seat(session, seat, profile, false);
}

void session_set_dummy_seat(Session *session, int32_t seat, const Profile *profile) {
    send_seat(session, seat, profile, true);
}

void session_set_spectate_target(Session *session, int32_t seat, SpectateTarget spectate_target) {
    session->connection->spectate_targets[seat] = spectate_target;
}

void session_skip_replay(Session *session) {
    session->model.ending.replay.state = REPLAY_OFF;
}

void session_set_menu_open(Session *session, bool is_open) {
    if (session->menu_is_open != is_open && session->connection->state == CONNECTION_PLAYING) {
        session->menu_is_open = is_open;
        connection_send(session->connection, &(Message){MESSAGE_MENU, .menu_is_open = is_open});
    }
}

void session_want_statistics(Session *session, bool wanted) {
    session->wants_statistics = wanted;
}

void session_record(Session *session, Recording recording) {
    demo_recorder_end_file(&session->recorder);
    session->model.recording = session->recorder.demo_io != NULL ? recording : RECORDING_OFF;
}

void session_toggle_recording(Session *session) {
    const bool starts = session->model.recording == RECORDING_OFF;
    session_record(session, starts ? RECORDING_BY_HAND : RECORDING_OFF);
    lobby_state_print(&session->lobby,
                      session->recorder.demo_io == NULL ? "There is no data folder to record into."
                      : starts                          ? "Recording a demo."
                               : "Recording stopped. Find it under Demos, on the first page.");
}

ClipRecorder *session_clips(Session *session) {
    return session->recorder.clips;
}

void session_record_lap(Session *session, int32_t seat, const DemoLap *lap) {
    session->recorder.timed_laps[seat] = *lap;
    session->recorder.is_timed[seat] = true;
}
