#include "client/model/race/lap_timer.h"

#include "shared/sim/race.h"

#include <string.h>

enum { DRIFT_STEPS = 12 }; // by which a correction may move the start

int32_t lap_timer_waypoints(const Map *map) {
    int32_t waypoints = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_WAYPOINT) {
            waypoints |= waypoint_bit(mark->number);
        }
    }
    return waypoints;
}

bool lap_timer_is_timing(const LapTimer *timer, uint32_t start_step) {
    return timer->state != TIMER_READY &&
           int_abs((int32_t)(start_step - timer->start_step)) <= DRIFT_STEPS;
}

static bool has_finish(const LapTimer *timer) {
    return timer->split_count > 0 && timer->splits[timer->split_count - 1].waypoint == FINISH_LINE;
}

static void stop_at_finish(LapTimer *timer) {
    if (has_finish(timer)) {
        timer->time_ns = timer->splits[timer->split_count - 1].time_ns;
    }
}

static void reset(LapTimer *timer, LapTimerState state) {
    timer->state = state;
    timer->time_ns = 0;
    timer->split_count = timer->confirmed = 0;
}

// After a return to a saved spot, the splits from before that spot still hold.
static void keep_passed_splits(LapTimer *timer, int64_t time_ns) {
    int32_t kept = 0;
    for (int32_t i = 0; i < timer->split_count; i++) {
        const Split split = timer->splits[i];
        if (split.waypoint != FINISH_LINE && (timer->passed & waypoint_bit(split.waypoint)) != 0 &&
            split.time_ns <= time_ns) {
            timer->splits[kept++] = split;
        }
    }
    timer->split_count = kept;
    timer->confirmed = 0;
}

void lap_timer_set_practice(LapTimer *timer, const Lap *lap, bool is_practice) {
    const bool shows_real_result =
        is_practice && lap->state == LAP_DONE && timer->state > TIMER_RUNNING;
    if (timer->is_practice != is_practice && !shows_real_result) {
        if (!is_practice || timer->state != TIMER_RUNNING) {
            reset(timer, TIMER_READY);
        }
        timer->is_practice = is_practice;
    }
    timer->passed = timer->is_practice ? lap->passed : 0;
}

// A result stays up until the next start.
bool lap_timer_follow(LapTimer *timer, const Lap *lap, uint32_t step, int64_t time_ns) {
    if (!lap_is_timed(lap)) {
        const bool abandoned = timer->state == TIMER_RUNNING && lap->state != LAP_DONE;
        if (abandoned) {
            reset(timer, TIMER_READY);
        } else if (timer->state == TIMER_RUNNING) {
            timer->state = TIMER_FINISHED;
        }
        return abandoned;
    }
    const uint32_t start_step = step + 1 - (uint32_t)lap->clock;
    const bool is_new = !lap_timer_is_timing(timer, start_step);
    if (is_new && timer->is_practice) {
        keep_passed_splits(timer, time_ns);
    } else if (is_new) {
        reset(timer, TIMER_RUNNING);
    } else if (has_finish(timer) && timer->confirmed == timer->split_count) {
        return false;
    }
    // A predicted finish may turn out not to have happened.
    timer->split_count -= has_finish(timer);
    timer->state = TIMER_RUNNING;
    timer->start_step = start_step;
    timer->time_ns = time_ns;
    return is_new;
}

static bool has_passed(const Split *splits, int32_t count, int32_t waypoint) {
    for (int32_t i = 0; i < count; i++) {
        if (splits[i].waypoint == waypoint) {
            return true;
        }
    }
    return false;
}

bool lap_timer_predict(LapTimer *timer, Split split) {
    if (timer->state == TIMER_READY || has_finish(timer) ||
        has_passed(timer->splits, timer->split_count, split.waypoint)) {
        return false;
    }
    timer->splits[timer->split_count++] = split;
    stop_at_finish(timer);
    return true;
}

// A bonus can give a later split a lower time, so times decide only if the order is unknown.
static bool comes_after(const Split *predicted, int32_t count, int32_t index, Split confirmed) {
    return has_passed(predicted, count, confirmed.waypoint)
               ? has_passed(predicted, index, confirmed.waypoint)
               : predicted[index].time_ns > confirmed.time_ns;
}

bool lap_timer_confirm(LapTimer *timer, const AttemptStatus *attempt) {
    const int32_t count = attempt->split_count;
    const int32_t predicted_count = timer->split_count;
    Split predicted[MAX_SPLITS];
    memcpy(predicted, timer->splits, sizeof predicted);
    memcpy(timer->splits, attempt->splits, sizeof timer->splits);
    timer->split_count = timer->confirmed = count;
    for (int32_t i = 0; i < predicted_count; i++) {
        if (count == 0 || comes_after(predicted, predicted_count, i, attempt->splits[count - 1])) {
            lap_timer_predict(timer, predicted[i]);
        }
    }
    stop_at_finish(timer);
    if (has_finish(timer) && timer->split_count == count) {
        timer->state = attempt->update == LAP_UPDATE_VERIFIED   ? TIMER_VERIFIED
                       : attempt->update == LAP_UPDATE_REJECTED ? TIMER_REJECTED
                                                                : TIMER_FINISHED;
    } else if (attempt->update == LAP_UPDATE_ABANDONED && timer->state == TIMER_FINISHED) {
        timer->state = TIMER_REJECTED;
    }
    return timer->split_count > 0 &&
           !has_passed(predicted, predicted_count, timer->splits[timer->split_count - 1].waypoint);
}

SplitComparison lap_timer_compare(const LapTimer *timer, int32_t split) {
    const Split *best = bests_split(&timer->bests, timer->splits[split].waypoint);
    const int64_t best_segment_ns = bests_segment_ns(&timer->bests, timer->splits, split);
    if (!timer->is_practice && best_segment_ns != 0 &&
        segment_ns(timer->splits, split) < best_segment_ns) {
        return SPLIT_GOLD;
    }
    return best == NULL                                   ? SPLIT_UNKNOWN
           : timer->splits[split].time_ns > best->time_ns ? SPLIT_BEHIND
                                                          : SPLIT_AHEAD;
}

static SplitRow passed_row(const LapTimer *timer, int32_t index) {
    const Split *split = &timer->splits[index];
    const Split *best = bests_split(&timer->bests, split->waypoint);
    return (SplitRow){.waypoint = split->waypoint,
                      .passed = true,
                      .time_ns = split->time_ns,
                      .comparison = lap_timer_compare(timer, index),
                      .compared = best != NULL,
                      .delta_ns = best != NULL ? split->time_ns - best->time_ns : 0};
}

static SplitRow upcoming_row(const LapTimer *timer, int32_t waypoint, bool next) {
    const Split *best = bests_split(&timer->bests, waypoint);
    const bool late = next && best != NULL && timer->time_ns > best->time_ns;
    return (SplitRow){.waypoint = waypoint,
                      .next = next,
                      .time_ns = best != NULL ? best->time_ns : -1,
                      .comparison = late ? SPLIT_BEHIND : SPLIT_UNKNOWN,
                      .compared = late,
                      .delta_ns = late ? timer->time_ns - best->time_ns : 0};
}

// The waypoints in the order of the personal best, or else of their numbers.
static int32_t list_route(const LapTimer *timer, int32_t route[MAX_SPLITS]) {
    int32_t count = 0;
    for (int32_t i = 0; i < timer->bests.split_count; i++) {
        if (timer->bests.splits[i].waypoint != FINISH_LINE && count < MAX_WAYPOINTS) {
            route[count++] = timer->bests.splits[i].waypoint;
        }
    }
    for (int32_t number = 1; number <= MAX_WAYPOINTS && timer->bests.split_count == 0; number++) {
        if ((timer->waypoints & waypoint_bit(number)) != 0) {
            route[count++] = number;
        }
    }
    route[count++] = FINISH_LINE;
    return count;
}

SplitRows lap_timer_rows(const LapTimer *timer) {
    SplitRows rows = {0};
    for (int32_t i = 0; i < timer->split_count; i++) {
        rows.items[rows.count++] = passed_row(timer, i);
    }
    int32_t route[MAX_SPLITS];
    const int32_t count = list_route(timer, route);
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        const bool is_behind =
            route[i] != FINISH_LINE && (timer->passed & waypoint_bit(route[i])) != 0;
        first =
            is_behind || has_passed(timer->splits, timer->split_count, route[i]) ? i + 1 : first;
    }
    for (int32_t i = first; i < count && rows.count < MAX_SPLITS; i++) {
        rows.items[rows.count++] =
            upcoming_row(timer, route[i], i == first && timer->state == TIMER_RUNNING);
    }
    return rows;
}

bool lap_timer_is_best(const LapTimer *timer) {
    const Split *best = bests_split(&timer->bests, FINISH_LINE);
    return !timer->is_practice && has_finish(timer) &&
           (best == NULL || timer->time_ns < best->time_ns);
}

int64_t lap_timer_sum_of_best_ns(const LapTimer *timer) {
    PersonalBests bests = timer->bests;
    bests_improve(&bests, (RunId){0}, timer->splits,
                  timer->state == TIMER_REJECTED || timer->is_practice ? 0 : timer->split_count);
    return bests_sum_ns(&bests);
}
