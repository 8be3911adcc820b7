#include "client/model/race/recorded_lap.h"

#include "shared/sim/race.h"

#include <string.h>

void recorded_lap_fill_timer(LapTimer *timer, const Model *model, const DemoLap *lap,
                             bool has_waypoints) {
    static const DemoLap NONE = {0};
    lap = lap != NULL ? lap : &NONE;
    *timer = (LapTimer){.waypoints = has_waypoints ? lap_timer_waypoints(model->map) : 0};
    timer->bests.split_count = lap->best.count;
    memcpy(timer->bests.splits, lap->best.items, sizeof timer->bests.splits);
    const VisibleTee *tee = model_tee(model, model->seats[0].player);
    timer->is_practice = tee != NULL && state_is_practising(model->now, tee->id);
    const int64_t finish_ns = split_list_finish_ns(&lap->splits);
    if (finish_ns > 0) {
        timer->state = TIMER_FINISHED;
        timer->time_ns = finish_ns;
    } else if (tee != NULL && lap_is_timed(&tee->core.lap)) {
        timer->state = TIMER_RUNNING;
        timer->time_ns = tee->lap_ns;
    }
    if (timer->state != TIMER_READY) {
        timer->split_count = lap->splits.count;
        memcpy(timer->splits, lap->splits.items, sizeof timer->splits);
    }
}

DemoLap recorded_lap_of_timer(const LapTimer *timer, PlayerId player) {
    DemoLap lap = {player, .splits.count = timer->split_count,
                   .best.count = timer->bests.split_count};
    memcpy(lap.splits.items, timer->splits, sizeof lap.splits.items);
    memcpy(lap.best.items, timer->bests.splits, sizeof lap.best.items);
    return lap;
}
