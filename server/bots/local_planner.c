#include "server/bots/local_planner.h"

#include "server/bots/rollout.h"

#include <math.h>

enum {
    MAX_ROLLOUTS = 18,          // when the base rollouts make little progress
    RESCUE_ROLLOUTS = 60,       // when they all end in death
    TILES_PER_STEP = 2000,      // of one bot's path search
    REPLAN_DISTANCE = 3 * UNIT, // a tee this far from its expected position plans again
};

static const double GOOD_GAIN = 5;   // tiles
static const Seconds STUCK_TIME = 3; // without progress
static const Seconds PENALTY_TIME = 40;
static const Seconds SHARED_PATH_TIME = 3;      // that one is kept after its last use
static const double SHARED_PATH_DISTANCE = 500; // a shorter search is not worth sharing

void local_planner_release(LocalPlanner *planner) {
    pathfinder_release(&planner->pathfinder);
}

void local_planner_reset(LocalPlanner *planner) {
    planner->active = false;
}

static Pathfinder *path_of(LocalPlanner *planner) {
    return planner->shared != NULL ? &planner->shared->pathfinder : &planner->pathfinder;
}

// With NULL it searches by itself.
static void take_path(LocalPlanner *planner, const BotContext *bot, Vec2d goal,
                      SharedPath *shared) {
    if (bot->now > planner->penalties_until) {
        planner->pathfinder.penalty_count = 0;
    }
    if (shared == NULL) {
        pathfinder_start(&planner->pathfinder, bot->grid, goal);
    }
    planner->shared = shared;
    planner->stale = true;
    planner->least_cost = HUGE_VAL;
    planner->stalled = 0;
}

// The path to a moving goal is searched again only once the goal has moved far enough to matter.
static void follow_goal(LocalPlanner *planner, const BotContext *bot, const MoveTarget *target) {
    const double distance = vec2d_distance(bot->place, target->goal);
    const double slack = fmax(distance / 5, target->radius / 2);
    if (!planner->active || vec2d_distance(target->goal, path_of(planner)->goal) > slack) {
        const bool shares = target->is_common && distance > SHARED_PATH_DISTANCE;
        take_path(
            planner, bot, target->goal,
            shares ? shared_paths_get(bot->shared_paths, bot->grid, target->goal, slack, bot->now)
                   : NULL);
        planner->failures = 0;
    }
    if (planner->shared != NULL) {
        planner->shared->used_until = bot->now + steps_in(SHARED_PATH_TIME);
    }
}

// The navigation grid is only an estimate. Where the tee gets stuck, the path is penalised and
// searched again.
static void check_progress(LocalPlanner *planner, const BotContext *bot, const MoveTarget *target) {
    const double cost = pathfinder_cost(path_of(planner), bot->grid, bot->place);
    if (cost < planner->least_cost - 1 ||
        vec2d_distance(bot->place, target->goal) < target->radius) {
        planner->least_cost = cost;
        planner->furthest = bot->place;
        planner->stalled = 0;
    } else if (++planner->stalled > steps_in(STUCK_TIME)) {
        if (!target->fighting) {
            pathfinder_add_penalty(&planner->pathfinder, bot->grid, planner->furthest);
            planner->penalties_until = bot->now + steps_in(PENALTY_TIME);
        }
        planner->failures++;
        take_path(planner, bot, target->goal, NULL);
    }
}

static bool may_try_another(const BotContext *bot, const RolloutScore *best, int32_t tried) {
    const bool arrives = !best->deadly && isinf(best->gain);
    if (tried < bot->budget->base_rollouts / (arrives ? 2 : 1)) {
        return true;
    }
    const int32_t limit = best->deadly             ? RESCUE_ROLLOUTS
                          : best->gain < GOOD_GAIN ? MAX_ROLLOUTS
                                                   : 0;
    return tried < limit && bot->budget->extra_rollouts-- > 0;
}

// Compares the current plan with mutations of the best so far, and with random plans.
static void choose(LocalPlanner *planner, const BotContext *bot, const MoveTarget *target) {
    RolloutScore best = rollout_score(bot, target, path_of(planner), &planner->plan, HUGE_VAL);
    for (int32_t tried = 0; may_try_another(bot, &best, tried); tried++) {
        const MovePlan candidate =
            tried == 0       ? move_plan_walk()
            : tried % 2 == 0 ? move_plan_random(bot->grid, bot->tee, bot->random)
                             : move_plan_mutate(planner->plan, bot->grid, bot->tee, bot->random);
        const RolloutScore score =
            rollout_score(bot, target, path_of(planner), &candidate, best.cost);
        if (score.cost < best.cost) {
            best = score;
            planner->plan = candidate;
        }
    }
    planner->endangered = best.deadly;
}

static bool continue_search(LocalPlanner *planner, const BotContext *bot) {
    const int32_t granted = MIN(bot->budget->tiles, TILES_PER_STEP);
    int32_t left = granted;
    const bool ready = pathfinder_search(path_of(planner), bot->grid, bot->place, &left);
    bot->budget->tiles -= granted - left;
    return ready;
}

bool local_planner_update(LocalPlanner *planner, const BotContext *bot, const MoveTarget *target,
                          Input *input) {
    follow_goal(planner, bot, target);
    if (!planner->active) {
        planner->plan = move_plan_walk();
        planner->active = true;
    }
    const bool ready = continue_search(planner, bot);
    const bool displaced =
        !vec_shorter_than(vec_sub(bot->tee->position, planner->expected), REPLAN_DISTANCE);
    const bool urgent = (planner->stale && ready) ||
                        (displaced && nav_grid_is_deadly_fall(bot->grid, bot->place)) ||
                        (planner->endangered && bot->now % 2 == 0);
    if (bot->is_decision_step || (urgent && bot->budget->extra_rollouts > 0)) {
        bot->budget->extra_rollouts -= bot->is_decision_step ? 0 : bot->budget->base_rollouts;
        choose(planner, bot, target);
        planner->stale = !ready;
    }
    const bool fires = move_plan_input(&planner->plan, 0, path_of(planner), bot, bot->tee, input);
    move_plan_advance(&planner->plan);
    planner->swinging = input->hook.held;

    Tee next = *bot->tee;
    single_tee_step(bot->tee_world, &next, input);
    planner->expected = next.position;
    if (ready) {
        check_progress(planner, bot, target);
    }
    return fires;
}
