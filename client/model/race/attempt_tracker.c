#include "client/model/race/attempt_tracker.h"

#include "shared/base/log.h"
#include "shared/sim/race.h"

static AttemptStatus *find(AttemptTracker *tracker, RunId id) {
    for (int32_t i = 0; i < tracker->count; i++) {
        if (run_ids_equal(tracker->attempts[i].id, id)) {
            return &tracker->attempts[i];
        }
    }
    return NULL;
}

static bool is_running(const AttemptStatus *attempt) {
    return attempt->update == LAP_UPDATE_START || attempt->update == LAP_UPDATE_SPLIT;
}

// Each member of a team has an attempt, and several may be local. The team's counts once.
static bool is_counted_already(const AttemptTracker *tracker, const AttemptStatus *attempt) {
    for (int32_t i = 0; i < tracker->count && attempt->board.runners > 1; i++) {
        const AttemptStatus *other = &tracker->attempts[i];
        if (other != attempt && !is_running(other) && other->start_step == attempt->start_step) {
            return true;
        }
    }
    return false;
}

// A lap that began before the last one was verified must be compared with that one too.
static void reload_bests(const RaceContext *context, SeatRace seats[MAX_SEATS],
                         const AttemptStatus *attempt) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        LapTimer *timer = &seats[seat].racer.timer;
        if (timer->state <= TIMER_RUNNING && leaderboard_keys_equal(timer->board, attempt->board) &&
            !lap_timer_is_timing(timer, attempt->start_step)) {
            timer->bests = *run_library_bests(context->library, attempt->board);
        }
    }
}

static void end_attempt(const AttemptTracker *tracker, const RaceContext *context,
                        SeatRace seats[MAX_SEATS], AttemptStatus *attempt, LapUpdate update,
                        uint32_t step) {
    const bool verified = update == LAP_UPDATE_VERIFIED;
    const bool long_enough = verified || step - attempt->start_step + 1 >= MIN_ATTEMPT_STEPS;
    const bool finished = attempt->split_count > 0 &&
                          attempt->splits[attempt->split_count - 1].waypoint == FINISH_LINE;
    attempt->update = update;
    attempt->awaited = long_enough && update != LAP_UPDATE_REJECTED;
    if (!long_enough) {
        return;
    }
    const bool times_count = verified || (update == LAP_UPDATE_ABANDONED && !finished);
    const bool is_best = run_library_note_attempt(
        context->library, attempt->board, attempt->id, attempt->splits,
        times_count ? attempt->split_count : 0, !is_counted_already(tracker, attempt));
    if (is_best) {
        race_context_announce(context, attempt->seat, SPLIT_BEST);
    }
    reload_bests(context, seats, attempt);
}

static void add_split(AttemptStatus *attempt, Split split) {
    for (int32_t i = 0; i < attempt->split_count; i++) {
        const Split *earlier = &attempt->splits[i];
        if (earlier->waypoint == split.waypoint || earlier->waypoint == FINISH_LINE) {
            return;
        }
    }
    attempt->update = LAP_UPDATE_SPLIT;
    attempt->splits[attempt->split_count++] = split;
}

// When the table is full, the oldest is reused, preferring one whose run is not awaited.
static AttemptStatus *allocate_attempt(AttemptTracker *tracker) {
    if (tracker->count < MAX_TRACKED_ATTEMPTS) {
        return &tracker->attempts[tracker->count++];
    }
    AttemptStatus *oldest = tracker->attempts;
    for (AttemptStatus *other = oldest + 1; other < tracker->attempts + MAX_TRACKED_ATTEMPTS;
         other++) {
        if (other->awaited == oldest->awaited ? other->start_step < oldest->start_step
                                              : oldest->awaited) {
            oldest = other;
        }
    }
    return oldest;
}

void attempt_tracker_receive(AttemptTracker *tracker, const RaceContext *context,
                             SeatRace seats[MAX_SEATS], const LapMessage *message) {
    AttemptStatus *attempt = find(tracker, message->id);
    if (message->update == LAP_UPDATE_RECORD) {
        if (attempt != NULL) {
            race_context_announce(context, attempt->seat, SPLIT_RECORD);
        }
        return;
    }
    if (message->update == LAP_UPDATE_START && attempt == NULL && context->map != NULL) {
        *allocate_attempt(tracker) = (AttemptStatus){
            message->id,   message->seat,    race_context_board(context, message->runners),
            message->step, LAP_UPDATE_START, .awaited = true};
    }
    if (attempt == NULL || !is_running(attempt) || message->update == LAP_UPDATE_START) {
        return;
    }
    if (message->update == LAP_UPDATE_SPLIT) {
        add_split(attempt, message->split);
    } else {
        end_attempt(tracker, context, seats, attempt, message->update, message->step);
    }
    seat_race_confirm(&seats[attempt->seat], context, attempt);
}

void attempt_tracker_take_run(AttemptTracker *tracker, const RaceContext *context,
                              SeatRace seats[MAX_SEATS], const RunJob *run_job) {
    Error error = run_job->error;
    if (run_job->run == NULL || !run_library_save_attempt(context->library, run_job->run, &error)) {
        log_alert("The attempt is not kept: %s", error.text);
    }
    AttemptStatus *attempt = run_job->run != NULL ? find(tracker, run_job->run->id) : NULL;
    if (attempt != NULL && attempt->awaited) {
        SeatRace *race = &seats[attempt->seat];
        attempt->awaited = false;
        if (race->racing && run_job->run->map_hash == context->map_hash) {
            race->racer.audit = prediction_audit_run(&race->prediction_log, run_job->run);
        }
    }
    run_destroy(run_job->run);
}

void attempt_tracker_abandon_all(AttemptTracker *tracker, const RaceContext *context,
                                 SeatRace seats[MAX_SEATS]) {
    for (int32_t i = 0; i < tracker->count; i++) {
        if (is_running(&tracker->attempts[i])) {
            end_attempt(tracker, context, seats, &tracker->attempts[i], LAP_UPDATE_ABANDONED,
                        state_game_step(context->model->now));
        }
    }
}

bool attempt_tracker_awaits_a_run(const AttemptTracker *tracker) {
    for (int32_t i = 0; i < tracker->count; i++) {
        if (tracker->attempts[i].awaited) {
            return true;
        }
    }
    return false;
}

uint32_t attempt_tracker_oldest_step(const AttemptTracker *tracker, int32_t seat, uint32_t newest) {
    for (int32_t i = 0; i < tracker->count; i++) {
        const AttemptStatus *attempt = &tracker->attempts[i];
        if (attempt->awaited && attempt->seat == seat) {
            newest = MIN(newest, attempt->start_step);
        }
    }
    return newest;
}
