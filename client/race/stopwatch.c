#include "race/stopwatch.h"

#include "sim/race.h"

#include <string.h>

enum { DRIFT_STEPS = 12 }; // by which a correction may move the start

bool stopwatch_times(const Stopwatch *watch, uint32_t start_step) {
    return watch->state != WATCH_READY &&
           int_abs((int32_t)(start_step - watch->start_step)) <= DRIFT_STEPS;
}

static bool has_finish(const Stopwatch *watch) {
    return watch->split_count > 0 && watch->splits[watch->split_count - 1].waypoint == FINISH_LINE;
}

static void stop_at_finish(Stopwatch *watch) {
    if (has_finish(watch)) {
        watch->time_ns = watch->splits[watch->split_count - 1].time_ns;
    }
}

static void reset(Stopwatch *watch, WatchState state) {
    watch->state = state;
    watch->time_ns = 0;
    watch->split_count = watch->confirmed = 0;
}

// A result stays up until the next start.
bool stopwatch_follow(Stopwatch *watch, const Lap *lap, uint32_t step, int64_t time_ns) {
    if (!lap_is_timed(lap)) {
        const bool given_up = watch->state == WATCH_RUNNING && lap->state != LAP_DONE;
        if (given_up) {
            reset(watch, WATCH_READY);
        } else if (watch->state == WATCH_RUNNING) {
            watch->state = WATCH_FINISHED;
        }
        return given_up;
    }
    const uint32_t start_step = step + 1 - (uint32_t)lap->clock;
    const bool is_new = !stopwatch_times(watch, start_step);
    if (is_new) {
        reset(watch, WATCH_RUNNING);
    } else if (has_finish(watch) && watch->confirmed == watch->split_count) {
        return false;
    }
    // A finish that was foreseen may not have come about.
    watch->split_count -= has_finish(watch);
    watch->state = WATCH_RUNNING;
    watch->start_step = start_step;
    watch->time_ns = time_ns;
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

bool stopwatch_foresee(Stopwatch *watch, Split split) {
    if (watch->state == WATCH_READY || has_finish(watch) ||
        has_passed(watch->splits, watch->split_count, split.waypoint)) {
        return false;
    }
    watch->splits[watch->split_count++] = split;
    stop_at_finish(watch);
    return true;
}

bool stopwatch_confirm(Stopwatch *watch, const Account *account) {
    const int32_t count = account->split_count;
    const int32_t foreseen_count = watch->split_count;
    Split foreseen[MAX_SPLITS];
    memcpy(foreseen, watch->splits, sizeof foreseen);
    memcpy(watch->splits, account->splits, sizeof watch->splits);
    watch->split_count = watch->confirmed = count;
    for (int32_t i = 0; i < foreseen_count; i++) {
        if (count == 0 || foreseen[i].time_ns > account->splits[count - 1].time_ns) {
            stopwatch_foresee(watch, foreseen[i]);
        }
    }
    stop_at_finish(watch);
    if (has_finish(watch) && watch->split_count == count) {
        watch->state = account->news == LAP_NEWS_VERIFIED   ? WATCH_VERIFIED
                       : account->news == LAP_NEWS_REJECTED ? WATCH_REJECTED
                                                            : WATCH_FINISHED;
    } else if (account->news == LAP_NEWS_ABANDONED && watch->state == WATCH_FINISHED) {
        watch->state = WATCH_REJECTED;
    }
    return watch->split_count > 0 &&
           !has_passed(foreseen, foreseen_count, watch->splits[watch->split_count - 1].waypoint);
}

Pace stopwatch_pace(const Stopwatch *watch, int32_t split) {
    const Split *best = bests_split(&watch->bests, watch->splits[split].waypoint);
    if (segment_ns(watch->splits, split) < bests_segment_ns(&watch->bests, watch->splits, split)) {
        return PACE_GOLD;
    }
    return best == NULL                                   ? PACE_UNKNOWN
           : watch->splits[split].time_ns > best->time_ns ? PACE_BEHIND
                                                          : PACE_AHEAD;
}

static SplitRow passed_row(const Stopwatch *watch, int32_t index) {
    const Split *split = &watch->splits[index];
    const Split *best = bests_split(&watch->bests, split->waypoint);
    return (SplitRow){.waypoint = split->waypoint,
                      .passed = true,
                      .time_ns = split->time_ns,
                      .pace = stopwatch_pace(watch, index),
                      .compared = best != NULL,
                      .delta_ns = best != NULL ? split->time_ns - best->time_ns : 0};
}

static SplitRow coming_row(const Stopwatch *watch, int32_t waypoint, bool next) {
    const Split *best = bests_split(&watch->bests, waypoint);
    const bool late = next && best != NULL && watch->time_ns > best->time_ns;
    return (SplitRow){.waypoint = waypoint,
                      .next = next,
                      .time_ns = best != NULL ? best->time_ns : -1,
                      .pace = late ? PACE_BEHIND : PACE_UNKNOWN,
                      .compared = late,
                      .delta_ns = late ? watch->time_ns - best->time_ns : 0};
}

// The waypoints in the order of the personal best, or else of their numbers.
static int32_t list_route(const Stopwatch *watch, int32_t route[MAX_SPLITS]) {
    int32_t count = 0;
    for (int32_t i = 0; i < watch->bests.split_count; i++) {
        if (watch->bests.splits[i].waypoint != FINISH_LINE && count < MAX_WAYPOINTS) {
            route[count++] = watch->bests.splits[i].waypoint;
        }
    }
    for (int32_t i = 0; i < MAX_WAYPOINTS && watch->bests.split_count == 0; i++) {
        if ((watch->waypoints >> i & 1) != 0) {
            route[count++] = i + 1;
        }
    }
    route[count++] = FINISH_LINE;
    return count;
}

SplitRows stopwatch_rows(const Stopwatch *watch) {
    SplitRows rows = {0};
    for (int32_t i = 0; i < watch->split_count; i++) {
        rows.items[rows.count++] = passed_row(watch, i);
    }
    int32_t route[MAX_SPLITS];
    const int32_t count = list_route(watch, route);
    int32_t first = 0;
    for (int32_t i = 0; i < count; i++) {
        first = has_passed(watch->splits, watch->split_count, route[i]) ? i + 1 : first;
    }
    for (int32_t i = first; i < count && rows.count < MAX_SPLITS; i++) {
        rows.items[rows.count++] =
            coming_row(watch, route[i], i == first && watch->state == WATCH_RUNNING);
    }
    return rows;
}

bool stopwatch_is_best(const Stopwatch *watch) {
    const Split *best = bests_split(&watch->bests, FINISH_LINE);
    return has_finish(watch) && (best == NULL || watch->time_ns < best->time_ns);
}

int64_t stopwatch_sum_of_best_ns(const Stopwatch *watch) {
    Bests bests = watch->bests;
    bests_improve(&bests, (RunId){0}, watch->splits,
                  watch->state == WATCH_REJECTED ? 0 : watch->split_count);
    return bests_sum_ns(&bests);
}
