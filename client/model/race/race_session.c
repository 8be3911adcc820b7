#include "client/model/race/race_session.h"

#include "client/model/race/attempt_tracker.h"
#include "client/model/race/ghost_loader.h"
#include "client/model/race/recorded_lap.h"
#include "client/model/race/run_download.h"

enum { MAX_REPORT_DELAY = 30 * STEPS_PER_SECOND }; // until the server reports an attempt's start

struct RaceSession {
    RaceSessionSetup setup;
    RaceContext context;
    Listener listener;
    Seconds now;
    SeatRace seats[MAX_SEATS];
    AttemptTracker attempts;
    RunDownload download;
    GhostLoader ghosts;
};

static void enter_map(RaceContext *context, const RaceSessionSetup *setup) {
    context->map = context->model->map;
    context->map_hash = map_hash(context->map);
    run_library_open_all(context->library); // for the ghosts of the map's old versions
    run_library_keep_map(context->library, context->map);
    ghost_loader_request_author(context, setup->hosted_map, setup->data_folder);
}

static void leave_map(RaceSession *race) {
    ghost_loader_reset(&race->ghosts);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        seat_race_reset(&race->seats[seat], seat);
    }
    race->context.map = NULL;
}

static void follow_lap(RaceSession *race, int32_t seat) {
    if (race->context.map == NULL && seat_is_racing(race->context.model, seat)) {
        enter_map(&race->context, &race->setup);
    }
    seat_race_follow_lap(&race->seats[seat], &race->context);
}

static void take_loaded_runs(RaceSession *race, bool wait) {
    for (RunJob job; run_io_take(race->context.run_io, wait, &job);) {
        if (job.kind == RUN_JOB_ATTEMPT) {
            attempt_tracker_take_run(&race->attempts, &race->context, race->seats, &job);
        } else {
            ghost_loader_take_run(&race->ghosts, &race->context, race->seats, &job);
        }
    }
}

void race_session_update(RaceSession *race, Seconds now) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        SeatRace *seat_race = &race->seats[seat];
        if (seat_race->racing && seat_race->ghost_ns >= 0 &&
            !pause_halts_play(&race->context.model->now->pause)) {
            seat_race->ghost_ns += (int64_t)((now - race->now) * 1e9);
        }
        follow_lap(race, seat);
        if (seat_race->racing) {
            const DemoLap lap = recorded_lap_of_timer(&seat_race->racer.timer,
                                                      race->context.model->seats[seat].player);
            session_record_lap(race->setup.session, seat, &lap);
            const uint32_t step = state_game_step(race->context.model->now);
            const uint32_t unreported = step - MIN(step, MAX_REPORT_DELAY);
            prediction_log_trim(&seat_race->prediction_log,
                                attempt_tracker_oldest_step(&race->attempts, seat, unreported));
        }
    }
    race->now = now;
    take_loaded_runs(race, false);
    run_library_update(race->context.library);
}

void race_session_move_ghosts(RaceSession *race, int32_t seat) {
    SeatRace *seat_race = &race->seats[seat];
    if (seat_race->racing) {
        ghost_loader_update(&race->ghosts, &race->context, race->setup.prefs, seat_race);
        ghost_set_seek(&seat_race->racer.ghosts, seat_race->ghost_ns);
    }
}

const Racer *race_session_racer(const RaceSession *race, int32_t seat) {
    return race != NULL && race->seats[seat].racing ? &race->seats[seat].racer : NULL;
}

bool race_session_command_ghost(RaceSession *race, const char *argument) {
    return ghost_loader_command(&race->ghosts, &race->context, argument);
}

RacerMedals race_session_medals(const RaceSession *race, int32_t seat) {
    const Racer *racer = race_session_racer(race, seat);
    return racer != NULL ? racer->medals : (RacerMedals){0};
}

void race_session_choose_medal_ghost(RaceSession *race, Medal medal) {
    ghost_loader_choose_medal(&race->ghosts, medal);
}

int32_t race_session_invited_count(const RaceSession *race) {
    return race->ghosts.invited.count;
}

void race_session_dismiss_invited(RaceSession *race) {
    ghost_loader_dismiss_invited(&race->ghosts);
}

// --- Callbacks from the session

static void on_map(void *context, const ModelEvent *model_event) {
    (void)model_event;
    leave_map(context);
}

// An event from the server has no lap time. That comes in a LapMessage.
static void on_split(void *context, const ModelEvent *model_event) {
    RaceSession *race = context;
    const Event *event = &model_event->event;
    const int32_t seat = model_seat_of(race->context.model, event->tee);
    if (seat == NO_SEAT || event->lap_ns == 0) {
        return;
    }
    follow_lap(race, seat);
    const Split split = {.waypoint = event->kind == EVENT_FINISH ? FINISH_LINE : event->amount,
                         .time_ns = event->lap_ns};
    seat_race_predict_split(&race->seats[seat], &race->context, split);
}

static void on_step(void *context, uint32_t step, const Input inputs[MAX_SEATS],
                    const Events *events) {
    RaceSession *race = context;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (race->seats[seat].racing) {
            prediction_log_add(&race->seats[seat].prediction_log, step,
                               race->context.model->seats[seat].player, &inputs[seat], events);
        }
    }
}

static void on_message(void *context, const Message *message) {
    RaceSession *race = context;
    if (message->kind == MESSAGE_RUN_TRANSFER) {
        const bool wanted = message->run_transfer.kind != RUN_TRANSFER_ATTEMPT ||
                            attempt_tracker_awaits_a_run(&race->attempts);
        run_download_add(&race->download, &message->run_transfer, wanted, race->context.run_io);
        return;
    }
    if (message->lap.update == LAP_UPDATE_RECORD) {
        ghost_loader_forget_record(&race->ghosts, message->lap.runners);
    }
    attempt_tracker_receive(&race->attempts, &race->context, race->seats, &message->lap);
}

RaceSession *race_session_create(const RaceSessionSetup *setup) {
    RaceSession *race = NEW(RaceSession);
    race->setup = *setup;
    race->context = (RaceContext){
        .session = setup->session,
        .model = session_model(setup->session),
        .library = setup->library != NULL ? setup->library : run_library_open(NULL),
        .run_io = run_io_create(setup->threaded),
    };
    leave_map(race);
    race->listener = (Listener){.context = race};
    EventBus *bus = session_bus(setup->session);
    event_bus_subscribe(bus, &race->listener, SCOPE_GLOBAL, MODEL_EVENT_MAP, on_map);
    event_bus_subscribe(bus, &race->listener, SCOPE_ANY, EVENT_WAYPOINT, on_split);
    event_bus_subscribe(bus, &race->listener, SCOPE_ANY, EVENT_FINISH, on_split);
    session_set_race_callbacks(setup->session, (RaceCallbacks){on_message, on_step, race});
    return race;
}

void race_session_destroy(RaceSession *race) {
    session_set_race_callbacks(race->setup.session, (RaceCallbacks){0});
    event_bus_detach(session_bus(race->setup.session), &race->listener);
    leave_map(race);
    attempt_tracker_abandon_all(&race->attempts, &race->context, race->seats);
    take_loaded_runs(race, true);
    run_io_destroy(race->context.run_io);
    if (race->setup.library == NULL) {
        run_library_close(race->context.library);
    }
    run_download_release(&race->download);
    free(race);
}
