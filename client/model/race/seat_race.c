#include "client/model/race/seat_race.h"

#include "shared/sim/mode.h"
#include "shared/sim/race.h"

bool seat_is_racing(const Model *model, int32_t seat) {
    const PlayerId id = model->seats[seat].player;
    if (model->state != CONNECTION_PLAYING || id == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[id];
    return player->team != TEAM_SPECTATORS &&
           stage_mode(&model->now->stages[player->stage])->race && map_has_course(model->map);
}

void seat_race_reset(SeatRace *race, int32_t seat) {
    ghost_set_release(&race->racer.ghosts);
    prediction_log_release(&race->prediction_log);
    *race = (SeatRace){.seat = seat};
}

void seat_race_follow_lap(SeatRace *race, const RaceContext *context) {
    const Model *model = context->model;
    LapTimer *timer = &race->racer.timer;
    race->racing = seat_is_racing(model, race->seat);
    if (!race->racing) {
        timer->board = (LeaderboardKey){0};
        return;
    }
    const PlayerId id = model->seats[race->seat].player;
    const VisibleTee *tee = model_tee(model, id);
    const Lap lap = tee != NULL ? tee->core.lap : (Lap){0};
    const int32_t runners =
        lap_is_timed(&lap) ? MAX(lap.runners, 1) : race_team(model->now, id).count;
    const LeaderboardKey board = race_context_board(context, runners);
    const bool board_changed = !leaderboard_keys_equal(board, timer->board);
    if (board_changed) {
        *timer = (LapTimer){.board = board, .waypoints = lap_timer_waypoints(context->map)};
    }
    lap_timer_set_practice(timer, &lap, state_is_practising(model->now, id));
    // The visible tee is part of the way into the next step.
    const uint32_t step = state_game_step(model->now) + !pause_halts_play(&model->now->pause);
    if (lap_timer_follow(timer, &lap, step, tee != NULL ? tee->lap_ns : 0) || board_changed) {
        timer->bests = *run_library_bests(context->library, board);
    }
    if (lap.state != LAP_DONE) {
        race->ghost_ns =
            tee != NULL && lap_is_timed(&lap) ? MAX(tee->lap_ns - steps_to_ns(lap.added), 0) : -1;
    }
}

// The finish has an event of its own.
static void announce_last_split(const SeatRace *race, const RaceContext *context) {
    const LapTimer *timer = &race->racer.timer;
    if (timer->splits[timer->split_count - 1].waypoint != FINISH_LINE) {
        race_context_announce(context, race->seat,
                              lap_timer_compare(timer, timer->split_count - 1));
    }
}

void seat_race_predict_split(SeatRace *race, const RaceContext *context, Split split) {
    if (lap_timer_predict(&race->racer.timer, split)) {
        announce_last_split(race, context);
    }
}

void seat_race_confirm(SeatRace *race, const RaceContext *context, const AttemptStatus *attempt) {
    LapTimer *timer = &race->racer.timer;
    if (!timer->is_practice && lap_timer_is_timing(timer, attempt->start_step) &&
        lap_timer_confirm(timer, attempt)) {
        announce_last_split(race, context);
    }
}
