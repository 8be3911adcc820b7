// From the server's news of attempts to the stopwatches and the logbook.
#include "client/model/race/race_state.h"

#include "shared/base/log.h"
#include "shared/sim/race.h"

static AttemptStatus *find(RaceSession *race_session, RunId id) {
    for (int32_t i = 0; i < race_session->account_count; i++) {
        if (run_ids_equal(race_session->accounts[i].id, id)) {
            return &race_session->accounts[i];
        }
    }
    return NULL;
}

static bool is_open(const AttemptStatus *attempt) {
    return attempt->update == LAP_UPDATE_START || attempt->update == LAP_UPDATE_SPLIT;
}

// Each member of a team has an account, and several may sit at this screen.
static bool is_counted_already(const RaceSession *race_session, const AttemptStatus *attempt) {
    for (int32_t i = 0; i < race_session->account_count && attempt->board.runners > 1; i++) {
        const AttemptStatus *other = &race_session->accounts[i];
        if (other != attempt && !is_open(other) && other->start_step == attempt->start_step) {
            return true;
        }
    }
    return false;
}

// A lap that began before the verdict on the last one is to be compared with that too.
static void refresh_watches(RaceSession *race_session, const AttemptStatus *attempt) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        LapTimer *timer = &race_session->lanes[seat].racer.timer;
        if (timer->state <= TIMER_RUNNING && leaderboard_keys_equal(timer->board, attempt->board) &&
            !lap_timer_is_timing(timer, attempt->start_step)) {
            timer->bests = *run_library_bests(race_session->library, attempt->board);
        }
    }
}

static void settle(RaceSession *race_session, AttemptStatus *attempt, LapUpdate update,
                   uint32_t step) {
    const bool verified = update == LAP_UPDATE_VERIFIED;
    const bool lasted = verified || step - attempt->start_step + 1 >= MIN_ATTEMPT_STEPS;
    const bool finished = attempt->split_count > 0 &&
                          attempt->splits[attempt->split_count - 1].waypoint == FINISH_LINE;
    attempt->update = update;
    attempt->awaited = lasted && update != LAP_UPDATE_REJECTED;
    if (!lasted) {
        return;
    }
    const bool stands = verified || (update == LAP_UPDATE_ABANDONED && !finished);
    const bool is_best = run_library_note_attempt(
        race_session->library, attempt->board, attempt->id, attempt->splits,
        stands ? attempt->split_count : 0, !is_counted_already(race_session, attempt));
    if (is_best) {
        race_session_announce(race_session, attempt->seat, SPLIT_BEST);
    }
    refresh_watches(race_session, attempt);
}

static void note_split(AttemptStatus *attempt, Split split) {
    for (int32_t i = 0; i < attempt->split_count; i++) {
        const Split *earlier = &attempt->splits[i];
        if (earlier->waypoint == split.waypoint || earlier->waypoint == FINISH_LINE) {
            return;
        }
    }
    attempt->update = LAP_UPDATE_SPLIT;
    attempt->splits[attempt->split_count++] = split;
}

// The oldest gives way, and one that came to nothing before that.
static AttemptStatus *vacant_account(RaceSession *race_session) {
    if (race_session->account_count < MAX_TRACKED_ATTEMPTS) {
        return &race_session->accounts[race_session->account_count++];
    }
    AttemptStatus *vacant = race_session->accounts;
    for (AttemptStatus *other = vacant + 1; other < race_session->accounts + MAX_TRACKED_ATTEMPTS;
         other++) {
        if (other->awaited == vacant->awaited ? other->start_step < vacant->start_step
                                              : vacant->awaited) {
            vacant = other;
        }
    }
    return vacant;
}

void attempt_tracker_hear(RaceSession *race_session, const LapMessage *message) {
    AttemptStatus *attempt = find(race_session, message->id);
    if (message->update == LAP_UPDATE_RECORD) {
        ghost_loader_forget_record(race_session, message->runners);
        if (attempt != NULL) {
            race_session_announce(race_session, attempt->seat, SPLIT_RECORD);
        }
        return;
    }
    if (message->update == LAP_UPDATE_START && attempt == NULL && race_session->map != NULL) {
        *vacant_account(race_session) = (AttemptStatus){
            message->id,   message->seat,    race_session_board(race_session, message->runners),
            message->step, LAP_UPDATE_START, .awaited = true};
    }
    if (attempt == NULL || !is_open(attempt) || message->update == LAP_UPDATE_START) {
        return;
    }
    if (message->update == LAP_UPDATE_SPLIT) {
        note_split(attempt, message->split);
    } else {
        settle(race_session, attempt, message->update, message->step);
    }
    LapTimer *timer = &race_session->lanes[attempt->seat].racer.timer;
    if (lap_timer_is_timing(timer, attempt->start_step) && lap_timer_confirm(timer, attempt)) {
        race_session_announce_split(race_session, attempt->seat);
    }
}

void attempt_tracker_take_run(RaceSession *race_session, const RunJob *run_job) {
    Error error = run_job->error;
    if (run_job->run == NULL ||
        !run_library_save_attempt(race_session->library, run_job->run, &error)) {
        log_alert("The attempt is not kept: %s", error.text);
    }
    AttemptStatus *attempt = run_job->run != NULL ? find(race_session, run_job->run->id) : NULL;
    if (attempt != NULL && attempt->awaited) {
        SeatRace *lane = &race_session->lanes[attempt->seat];
        attempt->awaited = false;
        if (lane->racing && run_job->run->map_hash == race_session->map_hash) {
            lane->racer.audit = prediction_audit_run(&lane->prediction_log, run_job->run);
        }
    }
    run_destroy(run_job->run);
}

void attempt_tracker_close(RaceSession *race_session) {
    for (int32_t i = 0; i < race_session->account_count; i++) {
        if (is_open(&race_session->accounts[i])) {
            settle(race_session, &race_session->accounts[i], LAP_UPDATE_ABANDONED,
                   race_session->model->now->step);
        }
    }
}

bool attempt_tracker_await_any(const RaceSession *race_session) {
    for (int32_t i = 0; i < race_session->account_count; i++) {
        if (race_session->accounts[i].awaited) {
            return true;
        }
    }
    return false;
}

uint32_t attempt_tracker_oldest_step(const RaceSession *race_session, int32_t seat,
                                     uint32_t newest) {
    for (int32_t i = 0; i < race_session->account_count; i++) {
        const AttemptStatus *attempt = &race_session->accounts[i];
        if (attempt->awaited && attempt->seat == seat) {
            newest = MIN(newest, attempt->start_step);
        }
    }
    return newest;
}
