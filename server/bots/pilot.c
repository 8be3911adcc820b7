#include "bots/pilot.h"

#include "bots/rehearsal.h"

#include <math.h>

enum {
    MOST_REHEARSALS = 18,   // when the usual few get nowhere
    RESCUE_REHEARSALS = 60, // when they all end in death
    TILES_PER_STEP = 2000,  // of one bot's route search
    KNOCK = 3 * UNIT,       // further than this from where it expected to be, a tee thinks again
};

static const double GOOD_GAIN = 5; // tiles
static const Seconds PATIENCE = 3; // without progress
static const Seconds SNAG_MEMORY = 40;

void pilot_release(Pilot *pilot) {
    route_release(&pilot->route);
}

void pilot_reset(Pilot *pilot) {
    pilot->under_way = false;
}

static void start_route(Pilot *pilot, const Situation *me, Place goal) {
    if (me->now > pilot->snags_until) {
        pilot->route.snag_count = 0;
    }
    route_start(&pilot->route, me->chart, goal);
    pilot->stale = true;
    pilot->least_cost = HUGE_VAL;
    pilot->stalled = 0;
}

// The route to a goal that moves is made again only when the difference starts to matter.
static void follow_goal(Pilot *pilot, const Situation *me, const Course *course) {
    const double slack = fmax(place_distance(me->place, course->goal) / 5, course->radius / 2);
    if (!pilot->under_way || place_distance(course->goal, pilot->route.goal) > slack) {
        start_route(pilot, me, course->goal);
        pilot->setbacks = 0;
    }
}

// The chart is only an estimate. Where it promised too much, the route is sent another way.
static void watch_progress(Pilot *pilot, const Situation *me, const Course *course) {
    const double cost = route_cost(&pilot->route, me->chart, me->place);
    if (cost < pilot->least_cost - 1 || place_distance(me->place, course->goal) < course->radius) {
        pilot->least_cost = cost;
        pilot->furthest = me->place;
        pilot->stalled = 0;
    } else if (++pilot->stalled > steps_in(PATIENCE)) {
        if (!course->fighting) {
            route_add_snag(&pilot->route, me->chart, pilot->furthest);
            pilot->snags_until = me->now + steps_in(SNAG_MEMORY);
        }
        pilot->setbacks++;
        start_route(pilot, me, course->goal);
    }
}

static bool may_try_another(const Situation *me, const Verdict *best, int32_t tried) {
    const bool arrives = !best->deadly && isinf(best->gain);
    if (tried < me->budget->usual / (arrives ? 2 : 1)) {
        return true;
    }
    const int32_t limit = best->deadly             ? RESCUE_REHEARSALS
                          : best->gain < GOOD_GAIN ? MOST_REHEARSALS
                                                   : 0;
    return tried < limit && me->budget->rehearsals-- > 0;
}

// The present manoeuvre competes with variations of the best so far, and with fresh ones.
static void choose(Pilot *pilot, const Situation *me, const Course *course) {
    Verdict best = rehearse(me, course, &pilot->route, &pilot->manoeuvre, HUGE_VAL);
    for (int32_t tried = 0; may_try_another(me, &best, tried); tried++) {
        const Manoeuvre rival =
            tried == 0       ? manoeuvre_plain()
            : tried % 2 == 0 ? manoeuvre_invent(me->chart, me->tee, me->random)
                             : manoeuvre_vary(pilot->manoeuvre, me->chart, me->tee, me->random);
        const Verdict verdict = rehearse(me, course, &pilot->route, &rival, best.cost);
        if (verdict.cost < best.cost) {
            best = verdict;
            pilot->manoeuvre = rival;
        }
    }
    pilot->endangered = best.deadly;
}

static bool extend_route(Pilot *pilot, const Situation *me) {
    const int32_t granted = MIN(me->budget->tiles, TILES_PER_STEP);
    int32_t left = granted;
    const bool ready = route_extend(&pilot->route, me->chart, me->place, &left);
    me->budget->tiles -= granted - left;
    return ready;
}

bool pilot_drive(Pilot *pilot, const Situation *me, const Course *course, Input *input) {
    follow_goal(pilot, me, course);
    if (!pilot->under_way) {
        pilot->manoeuvre = manoeuvre_plain();
        pilot->under_way = true;
    }
    const bool ready = extend_route(pilot, me);
    const bool knocked = !vec_shorter_than(vec_sub(me->tee->position, pilot->expected), KNOCK);
    const bool urgent = (pilot->stale && ready) ||
                        (knocked && chart_is_perilous(me->chart, me->place)) ||
                        (pilot->endangered && me->now % 2 == 0);
    if (me->on_beat || (urgent && me->budget->rehearsals > 0)) {
        me->budget->rehearsals -= me->on_beat ? 0 : me->budget->usual;
        choose(pilot, me, course);
        pilot->stale = !ready;
    }
    const bool fires =
        manoeuvre_press(&pilot->manoeuvre, 0, &pilot->route, me->chart, me->place, input);
    manoeuvre_advance(&pilot->manoeuvre);
    pilot->swinging = input->hook.held;

    Tee next = *me->tee;
    solo_step(me->solo, &next, input);
    pilot->expected = next.position;
    if (ready) {
        watch_progress(pilot, me, course);
    }
    return fires;
}
