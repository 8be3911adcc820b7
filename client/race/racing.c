#include "race/core.h"

#include "base/log.h"
#include "sim/mode.h"
#include "sim/race.h"

#include <string.h>

enum {
    MOST_WAITING_PARCELS = 32,
    NEWS_STEPS = 30 * STEPS_PER_SECOND, // within which the server has told of a start
};

Board racing_board(const Racing *racing, int32_t runners) {
    return (Board){racing->map_hash, race_tunings_hash(session_tunings(racing->setup.session)),
                   runners};
}

void racing_announce(const Racing *racing, int32_t seat, Pace pace) {
    const PlayerId id = racing->model->seats[seat].player;
    if (id != NOBODY) {
        bus_publish(session_bus(racing->setup.session), &(Notice){id, NOTICE_PACE, .pace = pace});
    }
}

// The finish has an event of its own.
void racing_announce_split(const Racing *racing, int32_t seat) {
    const Stopwatch *watch = &racing->lanes[seat].racer.watch;
    if (watch->splits[watch->split_count - 1].waypoint != FINISH_LINE) {
        racing_announce(racing, seat, stopwatch_pace(watch, watch->split_count - 1));
    }
}

// --- Following the model

static void enter_map(Racing *racing) {
    racing->map = racing->model->map;
    racing->map_hash = map_hash(racing->map);
    logbook_keep_map(racing->logbook, racing->map);
    rivals_enter_map(racing);
}

static void leave_map(Racing *racing) {
    rivals_leave_map(racing);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        foresight_release(&racing->lanes[seat].foresight);
        racing->lanes[seat] = (Lane){0};
    }
    racing->map = NULL;
}

static bool is_racing(const Model *model, PlayerId id) {
    if (model->state != CONNECTION_PLAYING || id == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[id];
    return player->team != TEAM_SPECTATORS && stage_mode(&model->now->stages[player->stage])->race;
}

static int32_t team_size(const State *state, PlayerId id) {
    const StageId stage = state->players[id].stage;
    int32_t count = 0;
    FOR_EACH_ID (other, state->player_ids) {
        count +=
            state->players[other].stage == stage && state->players[other].team != TEAM_SPECTATORS;
    }
    return stage == MAIN_STAGE ? 1 : count;
}

static int32_t waypoints_of(const Map *map) {
    int32_t waypoints = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_WAYPOINT) {
            waypoints |= 1 << CLAMP(mark->number - 1, 0, MAX_WAYPOINTS - 1);
        }
    }
    return waypoints;
}

static void follow_lap(Racing *racing, int32_t seat) {
    const Model *model = racing->model;
    Lane *lane = &racing->lanes[seat];
    Stopwatch *watch = &lane->racer.watch;
    const PlayerId id = model->seats[seat].player;
    lane->racing = is_racing(model, id);
    if (!lane->racing) {
        watch->board = (Board){0};
        return;
    }
    if (racing->map == NULL) {
        enter_map(racing);
    }
    const SeenTee *tee = model_tee(model, id);
    const Lap lap = tee != NULL ? tee->core.lap : (Lap){0};
    const Board board =
        racing_board(racing, lap_is_timed(&lap) ? MAX(lap.runners, 1) : team_size(model->now, id));
    const bool moved = !boards_equal(board, watch->board);
    if (moved) {
        *watch = (Stopwatch){.board = board, .waypoints = waypoints_of(racing->map)};
        lane->recast = true;
    }
    // The tee that is shown is part of the way into the next step.
    if (stopwatch_follow(watch, &lap, model->now->step + 1, tee != NULL ? tee->lap_ns : 0) ||
        moved) {
        watch->bests = *logbook_bests(racing->logbook, board);
    }
    if (lap.state != LAP_DONE) {
        lane->ghost_ns = lap_is_timed(&lap) ? watch->time_ns : -1;
    }
}

static void take_chores(Racing *racing, bool wait) {
    for (Chore chore; porter_take(racing->porter, wait, &chore);) {
        if (chore.kind == CHORE_ATTEMPT) {
            accounts_take_run(racing, &chore);
        } else {
            rivals_take_run(racing, &chore);
        }
    }
}

void racing_update(Racing *racing, Seconds now) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        Lane *lane = &racing->lanes[seat];
        if (lane->racing && lane->ghost_ns >= 0) {
            lane->ghost_ns += (int64_t)((now - racing->now) * 1e9);
        }
        follow_lap(racing, seat);
        if (lane->racing) {
            const uint32_t step = racing->model->now->step;
            foresight_trim(&lane->foresight,
                           accounts_oldest_step(racing, seat, step - MIN(step, NEWS_STEPS)));
        }
    }
    racing->now = now;
    take_chores(racing, false);
    logbook_update(racing->logbook);
}

const Racer *racing_racer(const Racing *racing, int32_t seat) {
    return racing != NULL && racing->lanes[seat].racing ? &racing->lanes[seat].racer : NULL;
}

// --- What the session tells

static void on_map(void *context, const Notice *notice) {
    (void)notice;
    leave_map(context);
}

// An event that comes from the server has no time, which its news will bring.
static void on_line(void *context, const Notice *notice) {
    Racing *racing = context;
    const Event *event = &notice->event;
    const int32_t seat = model_seat_of(racing->model, event->tee);
    if (seat == NO_SEAT || event->lap_ns == 0) {
        return;
    }
    follow_lap(racing, seat);
    const Split split = {.waypoint = event->kind == EVENT_FINISH ? FINISH_LINE : event->amount,
                         .time_ns = event->lap_ns};
    if (stopwatch_foresee(&racing->lanes[seat].racer.watch, split)) {
        racing_announce_split(racing, seat);
    }
}

static void on_step(void *context, uint32_t step, const Input inputs[MAX_SEATS],
                    const Events *events) {
    Racing *racing = context;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (racing->lanes[seat].racing) {
            foresight_note(&racing->lanes[seat].foresight, step, racing->model->seats[seat].player,
                           &inputs[seat], events);
        }
    }
}

static void on_parcel(Racing *racing, const ParcelMessage *piece) {
    static const ChoreKind KINDS[] = {[PARCEL_ATTEMPT] = CHORE_ATTEMPT,
                                      [PARCEL_RECORD] = CHORE_RECORD,
                                      [PARCEL_GHOST] = CHORE_GHOST};
    const int32_t size = racing->parcel.count + piece->size;
    racing->parcel_refused |= size > MAX_PARCEL;
    if (!racing->parcel_refused) {
        LIST_RESERVE(racing->parcel, size + 1);
        memcpy(racing->parcel.items + racing->parcel.count, piece->data, (size_t)piece->size);
        racing->parcel.count = size;
    }
    if (piece->left > 0) {
        return;
    }
    if (racing->parcel_refused || porter_backlog(racing->porter) >= MOST_WAITING_PARCELS ||
        (piece->kind == PARCEL_ATTEMPT && !accounts_await_any(racing))) {
        log_alert("a run from the server is passed over: it is too large, or one too many");
        free(racing->parcel.items);
    } else {
        porter_send(racing->porter,
                    &(Chore){KINDS[piece->kind], .parcel = {racing->parcel.items, (size_t)size}});
    }
    memset(&racing->parcel, 0, sizeof racing->parcel);
    racing->parcel_refused = false;
}

static void on_message(void *context, const Message *message) {
    if (message->kind == MESSAGE_LAP) {
        accounts_hear(context, &message->lap);
    } else {
        on_parcel(context, &message->parcel);
    }
}

Racing *racing_create(const RacingSetup *setup) {
    Racing *racing = NEW(Racing);
    racing->setup = *setup;
    racing->model = session_model(setup->session);
    racing->logbook = setup->logbook != NULL ? setup->logbook : logbook_open(NULL);
    racing->porter = porter_create(setup->threaded);
    racing->listener = (Listener){.context = racing};
    Bus *bus = session_bus(setup->session);
    bus_subscribe(bus, &racing->listener, SCOPE_GLOBAL, NOTICE_MAP, on_map);
    bus_subscribe(bus, &racing->listener, SCOPE_ANY, EVENT_WAYPOINT, on_line);
    bus_subscribe(bus, &racing->listener, SCOPE_ANY, EVENT_FINISH, on_line);
    session_set_timekeeper(setup->session, (Timekeeper){on_message, on_step, racing});
    return racing;
}

void racing_destroy(Racing *racing) {
    session_set_timekeeper(racing->setup.session, (Timekeeper){0});
    bus_detach(session_bus(racing->setup.session), &racing->listener);
    leave_map(racing);
    accounts_close(racing);
    take_chores(racing, true);
    porter_destroy(racing->porter);
    if (racing->setup.logbook == NULL) {
        logbook_close(racing->logbook);
    }
    free(racing->parcel.items);
    free((void *)racing->downloads.items);
    free(racing->invited.items);
    free(racing);
}
