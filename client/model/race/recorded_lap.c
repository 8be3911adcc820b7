#include "client/model/race/recorded_lap.h"

#include "shared/sim/race.h"

#include <string.h>

// The demo has been read up to a tick past what shows.
static SplitList passed_by(SplitList splits, int64_t lap_ns) {
    const int64_t ahead_ns = splits.count > 0 ? splits.items[splits.count - 1].time_ns - lap_ns : 0;
    splits.count -= ahead_ns > 0 && ahead_ns <= steps_to_ns(STEPS_PER_TICK + 1);
    return splits;
}

void recorded_lap_fill_timer(LapTimer *timer, const Model *model, const DemoLap *lap,
                             bool has_waypoints) {
    static const DemoLap NONE = {0};
    lap = lap != NULL ? lap : &NONE;
    *timer = (LapTimer){.waypoints = has_waypoints ? lap_timer_waypoints(model->map) : 0};
    timer->bests.split_count = lap->best.count;
    memcpy(timer->bests.splits, lap->best.items, sizeof timer->bests.splits);
    const PlayerId followed = model->seats[0].player;
    const VisibleTee *tee = model_tee(model, followed);
    const bool is_timed = tee != NULL && lap_is_timed(&tee->core.lap);
    const SplitList splits = is_timed ? passed_by(lap->splits, tee->lap_ns) : lap->splits;
    const int64_t finish_ns = split_list_finish_ns(&splits);
    if (finish_ns > 0) {
        timer->state = TIMER_FINISHED;
        timer->time_ns = finish_ns;
    } else if (is_timed) {
        timer->state = TIMER_RUNNING;
        timer->time_ns = tee->lap_ns;
        timer->passed = tee->core.lap.passed;
    }
    // A finished lap stays what it was, wherever the player has gone since.
    timer->is_practice =
        (timer->state != TIMER_READY && lap->is_practice) ||
        (timer->state != TIMER_FINISHED && tee != NULL && state_is_practising(model->now, tee->id));
    if (timer->state != TIMER_READY) {
        timer->split_count = splits.count;
        memcpy(timer->splits, splits.items, sizeof timer->splits);
    }
}

DemoLap recorded_lap_of_timer(const LapTimer *timer, PlayerId player) {
    DemoLap lap = {player, .splits.count = timer->split_count,
                   .best.count = timer->bests.split_count, .is_practice = timer->is_practice};
    memcpy(lap.splits.items, timer->splits, sizeof lap.splits.items);
    memcpy(lap.best.items, timer->bests.splits, sizeof lap.best.items);
    return lap;
}
