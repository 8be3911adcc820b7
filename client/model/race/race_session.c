#include "client/model/race/race_state.h"

#include "shared/base/log.h"
#include "shared/sim/mode.h"
#include "shared/sim/race.h"

#include <string.h>

enum {
    MOST_WAITING_PARCELS = 32,
    NEWS_STEPS = 30 * STEPS_PER_SECOND, // within which the server has told of a start
};

LeaderboardKey race_session_board(const RaceSession *race_session, int32_t runners) {
    return (LeaderboardKey){race_session->map_hash,
                            race_tunings_hash(session_tunings(race_session->setup.session)),
                            runners};
}

void race_session_announce(const RaceSession *race_session, int32_t seat,
                           SplitComparison comparison) {
    const PlayerId id = race_session->model->seats[seat].player;
    if (id != NOBODY) {
        event_bus_publish(session_bus(race_session->setup.session),
                          &(ModelEvent){id, MODEL_EVENT_SPLIT, .comparison = comparison});
    }
}

// The finish has an event of its own.
void race_session_announce_split(const RaceSession *race_session, int32_t seat) {
    const LapTimer *timer = &race_session->lanes[seat].racer.timer;
    if (timer->splits[timer->split_count - 1].waypoint != FINISH_LINE) {
        race_session_announce(race_session, seat, lap_timer_compare(timer, timer->split_count - 1));
    }
}

// --- Following the model

static void enter_map(RaceSession *race_session) {
    race_session->map = race_session->model->map;
    race_session->map_hash = map_hash(race_session->map);
    run_library_keep_map(race_session->library, race_session->map);
    ghost_loader_enter_map(race_session);
}

static void leave_map(RaceSession *race_session) {
    ghost_loader_leave_map(race_session);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        prediction_log_release(&race_session->lanes[seat].prediction_log);
        race_session->lanes[seat] = (SeatRace){0};
    }
    race_session->map = NULL;
}

static bool is_racing(const Model *model, PlayerId id) {
    if (model->state != CONNECTION_PLAYING || id == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[id];
    return player->team != TEAM_SPECTATORS && stage_mode(&model->now->stages[player->stage])->race;
}

static int32_t waypoints_of(const Map *map) {
    int32_t waypoints = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_WAYPOINT) {
            waypoints |= waypoint_bit(mark->number);
        }
    }
    return waypoints;
}

static void follow_lap(RaceSession *race_session, int32_t seat) {
    const Model *model = race_session->model;
    SeatRace *lane = &race_session->lanes[seat];
    LapTimer *timer = &lane->racer.timer;
    const PlayerId id = model->seats[seat].player;
    lane->racing = is_racing(model, id);
    if (!lane->racing) {
        timer->board = (LeaderboardKey){0};
        return;
    }
    if (race_session->map == NULL) {
        enter_map(race_session);
    }
    const VisibleTee *tee = model_tee(model, id);
    const Lap lap = tee != NULL ? tee->core.lap : (Lap){0};
    const LeaderboardKey board = race_session_board(
        race_session, lap_is_timed(&lap) ? MAX(lap.runners, 1) : race_team(model->now, id).count);
    const bool moved = !leaderboard_keys_equal(board, timer->board);
    if (moved) {
        *timer = (LapTimer){.board = board, .waypoints = waypoints_of(race_session->map)};
        lane->recast = true;
    }
    // The tee that is shown is part of the way into the next step.
    if (lap_timer_follow(timer, &lap, model->now->step + 1, tee != NULL ? tee->lap_ns : 0) ||
        moved) {
        timer->bests = *run_library_bests(race_session->library, board);
    }
    if (lap.state != LAP_DONE) {
        lane->ghost_ns = lap_is_timed(&lap) ? timer->time_ns : -1;
    }
}

static void take_chores(RaceSession *race_session, bool wait) {
    for (RunJob run_job; run_io_take(race_session->run_io, wait, &run_job);) {
        if (run_job.kind == RUN_JOB_ATTEMPT) {
            attempt_tracker_take_run(race_session, &run_job);
        } else {
            ghost_loader_take_run(race_session, &run_job);
        }
    }
}

void race_session_update(RaceSession *race_session, Seconds now) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        SeatRace *lane = &race_session->lanes[seat];
        if (lane->racing && lane->ghost_ns >= 0) {
            lane->ghost_ns += (int64_t)((now - race_session->now) * 1e9);
        }
        follow_lap(race_session, seat);
        if (lane->racing) {
            const uint32_t step = race_session->model->now->step;
            prediction_log_trim(
                &lane->prediction_log,
                attempt_tracker_oldest_step(race_session, seat, step - MIN(step, NEWS_STEPS)));
        }
    }
    race_session->now = now;
    take_chores(race_session, false);
    run_library_update(race_session->library);
}

const Racer *race_session_racer(const RaceSession *race_session, int32_t seat) {
    return race_session != NULL && race_session->lanes[seat].racing
               ? &race_session->lanes[seat].racer
               : NULL;
}

// --- What the session tells

static void on_map(void *context, const ModelEvent *model_event) {
    (void)model_event;
    leave_map(context);
}

// An event that comes from the server has no time, which its news will bring.
static void on_line(void *context, const ModelEvent *model_event) {
    RaceSession *race_session = context;
    const Event *event = &model_event->event;
    const int32_t seat = model_seat_of(race_session->model, event->tee);
    if (seat == NO_SEAT || event->lap_ns == 0) {
        return;
    }
    follow_lap(race_session, seat);
    const Split split = {.waypoint = event->kind == EVENT_FINISH ? FINISH_LINE : event->amount,
                         .time_ns = event->lap_ns};
    if (lap_timer_predict(&race_session->lanes[seat].racer.timer, split)) {
        race_session_announce_split(race_session, seat);
    }
}

static void on_step(void *context, uint32_t step, const Input inputs[MAX_SEATS],
                    const Events *events) {
    RaceSession *race_session = context;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (race_session->lanes[seat].racing) {
            prediction_log_add(&race_session->lanes[seat].prediction_log, step,
                               race_session->model->seats[seat].player, &inputs[seat], events);
        }
    }
}

static void on_parcel(RaceSession *race_session, const RunTransferMessage *piece) {
    static const RunJobKind KINDS[] = {[RUN_TRANSFER_ATTEMPT] = RUN_JOB_ATTEMPT,
                                       [RUN_TRANSFER_RECORD] = RUN_JOB_RECORD,
                                       [RUN_TRANSFER_GHOST] = RUN_JOB_GHOST};
    const int32_t size = race_session->parcel.count + piece->size;
    race_session->parcel_refused |= size > MAX_RUN_TRANSFER;
    if (!race_session->parcel_refused) {
        LIST_RESERVE(race_session->parcel, size + 1);
        memcpy(race_session->parcel.items + race_session->parcel.count, piece->data,
               (size_t)piece->size);
        race_session->parcel.count = size;
    }
    if (piece->left > 0) {
        return;
    }
    if (race_session->parcel_refused ||
        run_io_backlog(race_session->run_io) >= MOST_WAITING_PARCELS ||
        (piece->kind == RUN_TRANSFER_ATTEMPT && !attempt_tracker_await_any(race_session))) {
        log_alert("a run from the server is passed over: it is too large, or one too many");
        free(race_session->parcel.items);
    } else {
        run_io_post(
            race_session->run_io,
            &(RunJob){KINDS[piece->kind], .parcel = {race_session->parcel.items, (size_t)size}});
    }
    memset(&race_session->parcel, 0, sizeof race_session->parcel);
    race_session->parcel_refused = false;
}

static void on_message(void *context, const Message *message) {
    if (message->kind == MESSAGE_LAP) {
        attempt_tracker_hear(context, &message->lap);
    } else {
        on_parcel(context, &message->run_transfer);
    }
}

RaceSession *race_session_create(const RaceSessionSetup *setup) {
    RaceSession *race_session = NEW(RaceSession);
    race_session->setup = *setup;
    race_session->model = session_model(setup->session);
    race_session->library = setup->library != NULL ? setup->library : run_library_open(NULL);
    race_session->run_io = run_io_create(setup->threaded);
    race_session->listener = (Listener){.context = race_session};
    EventBus *bus = session_bus(setup->session);
    event_bus_subscribe(bus, &race_session->listener, SCOPE_GLOBAL, MODEL_EVENT_MAP, on_map);
    event_bus_subscribe(bus, &race_session->listener, SCOPE_ANY, EVENT_WAYPOINT, on_line);
    event_bus_subscribe(bus, &race_session->listener, SCOPE_ANY, EVENT_FINISH, on_line);
    session_set_race_hooks(setup->session, (RaceHooks){on_message, on_step, race_session});
    return race_session;
}

void race_session_destroy(RaceSession *race_session) {
    session_set_race_hooks(race_session->setup.session, (RaceHooks){0});
    event_bus_detach(session_bus(race_session->setup.session), &race_session->listener);
    leave_map(race_session);
    attempt_tracker_close(race_session);
    take_chores(race_session, true);
    run_io_destroy(race_session->run_io);
    if (race_session->setup.library == NULL) {
        run_library_close(race_session->library);
    }
    free(race_session->parcel.items);
    free((void *)race_session->downloads.items);
    free(race_session->invited.items);
    free(race_session);
}
