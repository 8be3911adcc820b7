#include "server/bots/rollout.h"

#include "shared/sim/terrain.h"

#include <math.h>

enum {
    SAMPLE_EVERY = 4,
    SAMPLES = MOVE_PLAN_STEPS / SAMPLE_EVERY,
    LONGEST_FALL = 90, // steps followed beyond the manoeuvre
};

// All in tiles of progress.
static const double DEATH_COST = 2000;
static const double DOOM_COST = 60; // of ending in a fall that only a further hook can stop
static const double JUMP_COST = 0.15;
static const double SPENT_JUMP_COST = 0.8;
static const double MISS_COST = 2;
static const double FIGHTING_HOOK_COST = 2;
static const double TAKEN_HOOK_COST = 30;
static const double ARRIVAL_GAIN = 2;

// How much the end counts beside the mean. The mean alone is greedy; the end alone dawdles.
static const double END_WEIGHT = 0.6;

typedef struct {
    const BotContext *me;
    const MoveTarget *course;
    const Pathfinder *route;
    Tee tee;
    Input input;
    bool arrived;
} Run;

static double cost_to_go(const Run *run) {
    return run->arrived ? 0
                        : ARRIVAL_GAIN + pathfinder_cost(run->route, run->me->grid,
                                                         vec2d_from_position(run->tee.position));
}

// What the remaining steps would add to the cost if they all went at full speed the right way.
static double best_hope(const BotContext *me, double to_go, int32_t steps) {
    const double pace = fixed_to_units(MAX(me->rules->hook_pull_speed, me->rules->ground_speed));
    const double gain = pace * steps / TILE_SIZE;
    const double left = to_go - ARRIVAL_GAIN;
    return MAX(left - gain / 2, 0) * steps / MOVE_PLAN_STEPS + END_WEIGHT * MAX(left - gain, 0);
}

static bool is_within(Vec2d a, Vec2d b, double radius) {
    const Vec2d off = vec2d_sub(a, b);
    return off.x * off.x + off.y * off.y < radius * radius;
}

// Returns the cost. A rehearsal has no other tees in it, so running into one is put in by hand.
static double meet_obstacles(Run *run, int32_t time) {
    const Obstacles *obstacles = run->course->obstacles;
    const Vec2d place = vec2d_from_position(run->tee.position);
    double cost = 0;
    for (int32_t i = 0; obstacles != NULL && i < obstacles->count; i++) {
        const Obstacle *it = &obstacles->items[i];
        const Vec2d there = ballistic_position(it->place, it->velocity, it->fall, time);
        if (is_within(there, place, it->radius)) {
            cost += it->cost;
            if (it->blocks && (there.x - place.x) * run->tee.velocity.x > 0) {
                run->tee.velocity.x = 0;
            }
        }
    }
    return cost;
}

static double hook_cost(const Run *run) {
    return run->me->skill->hook_cost + (run->course->fighting ? FIGHTING_HOOK_COST : 0) +
           (run->course->hook_taken ? TAKEN_HOOK_COST : 0);
}

static bool heads_for_peril(const Run *run) {
    const Vec2d place = vec2d_from_position(run->tee.position);
    const double speed = fixed_to_units(run->tee.velocity.x);
    for (int32_t time = 0; time <= 36; time += 12) {
        if (nav_grid_is_deadly_fall(run->me->grid, (Vec2d){place.x + speed * time, place.y})) {
            return true;
        }
    }
    return false;
}

// Whether the tee lands, or hangs on, if it goes on along the route with any jump that it has left.
static bool ends_safely(Run *run) {
    const NavGrid *grid = run->me->grid;
    Tee *tee = &run->tee;
    if (tee->hook.state == HOOK_ON_WALL || !heads_for_peril(run)) {
        return true;
    }
    run->input.hook.held = false;
    for (int32_t time = 0; time < LONGEST_FALL; time++) {
        if (tee->velocity.y >= 0 &&
            terrain_is_on_ground(grid->map, run->me->rules, tee->position)) {
            return true;
        }
        run->input.move = pathfinder_steer(run->route, grid, vec2d_from_position(tee->position));
        button_set(&run->input.jump, tee->velocity.y > run->me->rules->air_jump_speed / 2);
        if (!single_tee_step(run->me->tee_world, tee, &run->input)) {
            return false;
        }
    }
    return !nav_grid_is_deadly_fall(run->me->grid, vec2d_from_position(tee->position));
}

RolloutScore rollout_score(const BotContext *me, const MoveTarget *course, const Pathfinder *route,
                           const MovePlan *plan, double to_beat) {
    Run run = {me, course, route, *me->tee, input_released(me->tee->input), false};
    run.input.hook.held = me->tee->input.hook.held;
    const double at_start = cost_to_go(&run);
    RolloutScore verdict = {0};
    bool casting = false;
    for (int32_t time = 0; time < MOVE_PLAN_STEPS; time++) {
        if (move_plan_input(plan, time, route, me->grid, vec2d_from_position(run.tee.position),
                            &run.input)) {
            verdict.cost += hook_cost(&run);
            casting = true;
        }
        if (!single_tee_step(me->tee_world, &run.tee, &run.input)) {
            // A later death leaves more time to find a way out.
            const double cost = (1 + END_WEIGHT) * at_start + DEATH_COST - 10 * time;
            return (RolloutScore){.cost = cost, .deadly = true};
        }
        if (casting && run.tee.hook.state != HOOK_FLYING) {
            casting = false;
            if (run.tee.hook.state == HOOK_IDLE && to_beat < HUGE_VAL) {
                return (RolloutScore){.cost = to_beat};
            }
            verdict.cost += run.tee.hook.state == HOOK_IDLE ? MISS_COST : 0;
        }
        verdict.cost += meet_obstacles(&run, time) + (run.input.jump.held ? JUMP_COST : 0);
        run.arrived |=
            is_within(vec2d_from_position(run.tee.position), course->goal, course->radius);
        if (time % SAMPLE_EVERY == SAMPLE_EVERY - 1) {
            const double to_go = cost_to_go(&run);
            verdict.cost += to_go / SAMPLES;
            if (verdict.cost + best_hope(me, to_go, MOVE_PLAN_STEPS - 1 - time) >= to_beat) {
                return (RolloutScore){.cost = to_beat};
            }
        }
    }
    const double at_end = cost_to_go(&run);
    verdict.gain = run.arrived ? HUGE_VAL : at_start - at_end;
    verdict.cost += END_WEIGHT * at_end + (run.tee.air_jump_spent ? SPENT_JUMP_COST : 0);
    verdict.deadly = verdict.cost < to_beat && !ends_safely(&run);
    verdict.cost += verdict.deadly ? DOOM_COST : 0;
    return verdict;
}
