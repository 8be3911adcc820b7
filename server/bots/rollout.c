#include "server/bots/rollout.h"

#include "server/bots/spring_flight.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum {
    SAMPLE_EVERY = 4,
    SAMPLES = MOVE_PLAN_STEPS / SAMPLE_EVERY,
    LONGEST_FALL = 90, // steps simulated beyond the plan
};

// All in tiles of progress.
static const double DEATH_COST = 2000;
static const double DEADLY_FALL_COST = 60; // of ending in a fall that only a further hook can stop
static const double JUMP_COST = 0.15;
static const double SPENT_JUMP_COST = 0.8;
static const double MISS_COST = 2;
static const double FIGHTING_HOOK_COST = 2;
static const double TAKEN_HOOK_COST = 30;
static const double ARRIVAL_GAIN = 2;

// The weight of the final cost beside the mean. The mean alone is greedy; the final cost alone puts
// off moving.
static const double END_WEIGHT = 0.6;

typedef struct {
    const BotContext *bot;
    const MoveTarget *target;
    const Pathfinder *pathfinder;
    Tee tee;
    Input input;
    bool arrived;
} Rollout;

static double cost_to_go(const Rollout *rollout) {
    if (rollout->arrived) {
        return 0;
    }
    const NavGrid *grid = rollout->bot->grid;
    const SpringFlight flight = spring_flight_of(rollout->bot, &rollout->tee);
    double cost =
        pathfinder_cost(rollout->pathfinder, grid, vec2d_from_position(rollout->tee.position));
    if (flight.steps > 0) {
        cost = fmin(cost, pathfinder_cost(rollout->pathfinder, grid, flight.top) +
                              (double)flight.steps / STEPS_PER_RUN);
    }
    return ARRIVAL_GAIN + cost;
}

// A lower bound for the cost of the remaining steps: all at full speed toward the goal.
static double cost_lower_bound(const BotContext *bot, double to_go, int32_t steps) {
    const double pace = fixed_to_units(MAX(bot->rules->hook_pull_speed, bot->rules->ground_speed));
    const double gain = pace * steps / TILE_SIZE;
    const double left = to_go - ARRIVAL_GAIN;
    return MAX(left - gain / 2, 0) * steps / MOVE_PLAN_STEPS + END_WEIGHT * MAX(left - gain, 0);
}

static bool is_within(Vec2d a, Vec2d b, double radius) {
    const Vec2d off = vec2d_sub(a, b);
    return off.x * off.x + off.y * off.y < radius * radius;
}

// Returns the cost. A rollout has no other tees in it, so collisions with them are approximated
// here.
static double collide_with_obstacles(Rollout *rollout, int32_t time) {
    const Obstacles *obstacles = rollout->target->obstacles;
    const Vec2d place = vec2d_from_position(rollout->tee.position);
    double cost = 0;
    for (int32_t i = 0; obstacles != NULL && i < obstacles->count; i++) {
        const Obstacle *it = &obstacles->items[i];
        const Vec2d there = ballistic_position(it->place, it->velocity, it->fall, time);
        if (is_within(there, place, it->radius)) {
            cost += it->cost;
            if (it->blocks && (there.x - place.x) * rollout->tee.velocity.x > 0) {
                rollout->tee.velocity.x = 0;
            }
        }
    }
    return cost;
}

static double hook_cost(const Rollout *rollout) {
    return rollout->bot->skill->hook_cost + (rollout->target->fighting ? FIGHTING_HOOK_COST : 0) +
           (rollout->target->hook_taken ? TAKEN_HOOK_COST : 0);
}

static bool heads_for_deadly_fall(const Rollout *rollout) {
    const Vec2d place = vec2d_from_position(rollout->tee.position);
    const double speed = fixed_to_units(rollout->tee.velocity.x);
    for (int32_t time = 0; time <= 36; time += 12) {
        if (nav_grid_is_deadly_fall(rollout->bot->grid, (Vec2d){place.x + speed * time, place.y})) {
            return true;
        }
    }
    return false;
}

// Whether the tee lands, or hangs on, if it continues along the path with any jump that it has
// left.
static bool ends_safely(Rollout *rollout) {
    const NavGrid *grid = rollout->bot->grid;
    Tee *tee = &rollout->tee;
    if (tee->hook.state == HOOK_ON_WALL || !heads_for_deadly_fall(rollout)) {
        return true;
    }
    rollout->input.hook.held = false;
    for (int32_t time = 0; time < LONGEST_FALL; time++) {
        if (tee->velocity.y >= 0 &&
            terrain_is_on_ground(grid->map, rollout->bot->rules, tee->position)) {
            return true;
        }
        rollout->input.move =
            pathfinder_steer(rollout->pathfinder, grid, vec2d_from_position(tee->position));
        button_set(&rollout->input.jump, tee->velocity.y > rollout->bot->rules->air_jump_speed / 2);
        if (!single_tee_step(rollout->bot->tee_world, tee, &rollout->input)) {
            return false;
        }
    }
    return !nav_grid_is_deadly_fall(rollout->bot->grid, vec2d_from_position(tee->position));
}

RolloutScore rollout_score(const BotContext *bot, const MoveTarget *target,
                           const Pathfinder *pathfinder, const MovePlan *plan, double to_beat) {
    Rollout rollout = {bot, target, pathfinder, *bot->tee, input_released(bot->tee->input), false};
    rollout.input.hook.held = bot->tee->input.hook.held;
    const double at_start = cost_to_go(&rollout);
    RolloutScore score = {0};
    bool hook_flying = false;
    for (int32_t time = 0; time < MOVE_PLAN_STEPS; time++) {
        if (move_plan_input(plan, time, pathfinder, bot, &rollout.tee, &rollout.input)) {
            score.cost += hook_cost(&rollout);
            hook_flying = true;
        }
        if (!single_tee_step(bot->tee_world, &rollout.tee, &rollout.input)) {
            // A later death leaves more time to find a way out.
            const double cost = (1 + END_WEIGHT) * at_start + DEATH_COST - 10 * time;
            return (RolloutScore){.cost = cost, .deadly = true};
        }
        if (hook_flying && rollout.tee.hook.state != HOOK_FLYING) {
            hook_flying = false;
            if (rollout.tee.hook.state == HOOK_IDLE && to_beat < HUGE_VAL) {
                return (RolloutScore){.cost = to_beat};
            }
            score.cost += rollout.tee.hook.state == HOOK_IDLE ? MISS_COST : 0;
        }
        score.cost +=
            collide_with_obstacles(&rollout, time) + (rollout.input.jump.held ? JUMP_COST : 0);
        rollout.arrived |=
            is_within(vec2d_from_position(rollout.tee.position), target->goal, target->radius);
        if (time % SAMPLE_EVERY == SAMPLE_EVERY - 1) {
            const double to_go = cost_to_go(&rollout);
            score.cost += to_go / SAMPLES;
            if (score.cost + cost_lower_bound(bot, to_go, MOVE_PLAN_STEPS - 1 - time) >= to_beat) {
                return (RolloutScore){.cost = to_beat};
            }
        }
    }
    const double at_end = cost_to_go(&rollout);
    score.gain = rollout.arrived ? HUGE_VAL : at_start - at_end;
    score.cost += END_WEIGHT * at_end + (rollout.tee.air_jump_spent ? SPENT_JUMP_COST : 0);
    score.deadly = score.cost < to_beat && !ends_safely(&rollout);
    score.cost += score.deadly ? DEADLY_FALL_COST : 0;
    return score;
}
