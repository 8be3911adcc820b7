#include "server/bots/local_planner.h"

#include "server/bots/rollout.h"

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

void local_planner_release(LocalPlanner *planner) {
    pathfinder_release(&planner->route);
}

void local_planner_reset(LocalPlanner *planner) {
    planner->active = false;
}

static void start_route(LocalPlanner *planner, const BotContext *me, Vec2d goal) {
    if (me->now > planner->penalties_until) {
        planner->route.snag_count = 0;
    }
    pathfinder_start(&planner->route, me->grid, goal);
    planner->stale = true;
    planner->least_cost = HUGE_VAL;
    planner->stalled = 0;
}

// The route to a goal that moves is made again only when the difference starts to matter.
static void follow_goal(LocalPlanner *planner, const BotContext *me, const MoveTarget *course) {
    const double slack = fmax(vec2d_distance(me->place, course->goal) / 5, course->radius / 2);
    if (!planner->active || vec2d_distance(course->goal, planner->route.goal) > slack) {
        start_route(planner, me, course->goal);
        planner->failures = 0;
    }
}

// The chart is only an estimate. Where it promised too much, the route is sent another way.
static void watch_progress(LocalPlanner *planner, const BotContext *me, const MoveTarget *course) {
    const double cost = pathfinder_cost(&planner->route, me->grid, me->place);
    if (cost < planner->least_cost - 1 ||
        vec2d_distance(me->place, course->goal) < course->radius) {
        planner->least_cost = cost;
        planner->furthest = me->place;
        planner->stalled = 0;
    } else if (++planner->stalled > steps_in(PATIENCE)) {
        if (!course->fighting) {
            pathfinder_add_penalty(&planner->route, me->grid, planner->furthest);
            planner->penalties_until = me->now + steps_in(SNAG_MEMORY);
        }
        planner->failures++;
        start_route(planner, me, course->goal);
    }
}

static bool may_try_another(const BotContext *me, const RolloutScore *best, int32_t tried) {
    const bool arrives = !best->deadly && isinf(best->gain);
    if (tried < me->budget->base_rollouts / (arrives ? 2 : 1)) {
        return true;
    }
    const int32_t limit = best->deadly             ? RESCUE_REHEARSALS
                          : best->gain < GOOD_GAIN ? MOST_REHEARSALS
                                                   : 0;
    return tried < limit && me->budget->extra_rollouts-- > 0;
}

// The present manoeuvre competes with variations of the best so far, and with fresh ones.
static void choose(LocalPlanner *planner, const BotContext *me, const MoveTarget *course) {
    RolloutScore best = rollout_score(me, course, &planner->route, &planner->plan, HUGE_VAL);
    for (int32_t tried = 0; may_try_another(me, &best, tried); tried++) {
        const MovePlan rival = tried == 0 ? move_plan_walk()
                               : tried % 2 == 0
                                   ? move_plan_random(me->grid, me->tee, me->random)
                                   : move_plan_mutate(planner->plan, me->grid, me->tee, me->random);
        const RolloutScore verdict = rollout_score(me, course, &planner->route, &rival, best.cost);
        if (verdict.cost < best.cost) {
            best = verdict;
            planner->plan = rival;
        }
    }
    planner->endangered = best.deadly;
}

static bool extend_route(LocalPlanner *planner, const BotContext *me) {
    const int32_t granted = MIN(me->budget->tiles, TILES_PER_STEP);
    int32_t left = granted;
    const bool ready = pathfinder_search(&planner->route, me->grid, me->place, &left);
    me->budget->tiles -= granted - left;
    return ready;
}

bool local_planner_update(LocalPlanner *planner, const BotContext *me, const MoveTarget *course,
                          Input *input) {
    follow_goal(planner, me, course);
    if (!planner->active) {
        planner->plan = move_plan_walk();
        planner->active = true;
    }
    const bool ready = extend_route(planner, me);
    const bool knocked = !vec_shorter_than(vec_sub(me->tee->position, planner->expected), KNOCK);
    const bool urgent = (planner->stale && ready) ||
                        (knocked && nav_grid_is_deadly_fall(me->grid, me->place)) ||
                        (planner->endangered && me->now % 2 == 0);
    if (me->is_decision_step || (urgent && me->budget->extra_rollouts > 0)) {
        me->budget->extra_rollouts -= me->is_decision_step ? 0 : me->budget->base_rollouts;
        choose(planner, me, course);
        planner->stale = !ready;
    }
    const bool fires =
        move_plan_input(&planner->plan, 0, &planner->route, me->grid, me->place, input);
    move_plan_advance(&planner->plan);
    planner->swinging = input->hook.held;

    Tee next = *me->tee;
    single_tee_step(me->tee_world, &next, input);
    planner->expected = next.position;
    if (ready) {
        watch_progress(planner, me, course);
    }
    return fires;
}
