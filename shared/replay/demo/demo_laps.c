#include "shared/replay/demo/demo_laps.h"

#include "shared/sim/race.h"

#include <stdlib.h>

enum { NS_PER_MS = 1000000 };

const Split *split_list_find(const SplitList *list, int32_t waypoint) {
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].waypoint == waypoint) {
            return &list->items[i];
        }
    }
    return NULL;
}

int64_t split_list_finish_ns(const SplitList *list) {
    const Split *finish = split_list_find(list, FINISH_LINE);
    return finish != NULL ? finish->time_ns : 0;
}

static bool split_lists_equal(const SplitList *a, const SplitList *b) {
    bool equal = a->count == b->count;
    for (int32_t i = 0; equal && i < a->count; i++) {
        equal = a->items[i].waypoint == b->items[i].waypoint &&
                a->items[i].time_ns == b->items[i].time_ns;
    }
    return equal;
}

void demo_laps_set(DemoLaps *laps, const DemoLap *lap) {
    DemoLap *kept = &laps->of[lap->player];
    if (!split_lists_equal(&kept->splits, &lap->splits) ||
        !split_lists_equal(&kept->best, &lap->best) || kept->is_practice != lap->is_practice) {
        *kept = *lap;
        laps->revisions[lap->player]++;
    }
}

static void begin_lap(DemoLaps *laps, PlayerId id) {
    const DemoLap *last = &laps->of[id];
    const int64_t last_ns = split_list_finish_ns(&last->splits);
    const int64_t best_ns = split_list_finish_ns(&last->best);
    const bool improved = !last->is_practice && last_ns > 0 && (best_ns == 0 || last_ns < best_ns);
    demo_laps_set(laps, &(DemoLap){id, .best = improved ? last->splits : last->best});
}

// A client gets no event when another player starts, so the clock tells.
static void follow_clock(DemoLaps *laps, const State *state, PlayerId id) {
    const Lap *lap = &state->tees[id].lap;
    LapClock *clock = &laps->clocks[id];
    if (!lap_is_timed(lap)) {
        clock->is_running = false;
        return;
    }
    if (!clock->is_running || lap->clock < clock->lap.clock) {
        begin_lap(laps, id);
    }
    *clock = (LapClock){*lap, state->step, true};
    if (state_is_practising(state, id) && !laps->of[id].is_practice) {
        laps->of[id].is_practice = true;
        laps->revisions[id]++;
    }
}

// A player's best time is known to the millisecond, so a finish that agrees with it takes that.
static int64_t estimate_ns(const LapClock *clock, const State *state, const Event *event) {
    const int64_t time_ns =
        lap_time_ns(&clock->lap, STEP_NS / 2) + steps_to_ns((int64_t)event->step - clock->step);
    const int64_t best_ns = (int64_t)state->players[event->tee].best_ms * NS_PER_MS;
    return event->kind == EVENT_FINISH && llabs(best_ns - time_ns) <= STEP_NS ? best_ns : time_ns;
}

static void add_split(DemoLaps *laps, const State *state, const Event *event) {
    const PlayerId id = event->tee;
    const Lap *running = &state->tees[id].lap;
    if (lap_is_timed(running) && (int64_t)state->step - event->step < running->clock) {
        follow_clock(laps, state, id);
    }
    const LapClock *clock = &laps->clocks[id];
    const Split split = {event->kind == EVENT_FINISH ? FINISH_LINE : event->amount,
                         .time_ns = event->lap_ns != 0 ? event->lap_ns
                                    : clock->step != 0 ? estimate_ns(clock, state, event)
                                                       : 0};
    DemoLap lap = laps->of[id];
    lap.player = id;
    if (split.time_ns > 0 && split.waypoint <= MAX_WAYPOINTS &&
        split_list_find(&lap.splits, FINISH_LINE) == NULL &&
        split_list_find(&lap.splits, split.waypoint) == NULL) {
        lap.splits.items[lap.splits.count++] = split;
        demo_laps_set(laps, &lap);
    }
}

void demo_laps_update(DemoLaps *laps, const State *state, const Event *events, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if ((events[i].kind == EVENT_WAYPOINT || events[i].kind == EVENT_FINISH) &&
            events[i].tee != NOBODY) {
            add_split(laps, state, &events[i]);
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (laps->clocks[id].step != 0 && !state->players[id].present) {
            laps->clocks[id] = (LapClock){0};
            demo_laps_set(laps, &(DemoLap){.player = id});
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state->tees[id].state != TEE_ABSENT) {
            follow_clock(laps, state, id);
        }
    }
}

void demo_laps_refine(DemoLaps *laps, const DemoLap *known) {
    DemoLap lap = laps->of[known->player];
    lap.player = known->player;
    for (Split *split = lap.splits.items; split < lap.splits.items + lap.splits.count; split++) {
        const Split *exact = split_list_find(&known->splits, split->waypoint);
        if (exact != NULL && llabs(exact->time_ns - split->time_ns) <= (int64_t)2 * STEP_NS) {
            split->time_ns = exact->time_ns;
        }
    }
    // The client is ahead, and may have begun the next lap, for which this one is the best.
    if (split_list_finish_ns(&lap.splits) == 0) {
        lap.best = known->best;
    }
    demo_laps_set(laps, &lap);
}
