#include "server/bots/move_plan.h"

enum { AIM_TRIES = 5, SHORTEST_GRIP = 7, LONGEST_GRIP = 45 };

static const HookWindow NO_GRIP = {MOVE_PLAN_PAST, 0, 0};

static bool chance(Random *random, int32_t percent) {
    return random_int(random, 0, 99) < percent;
}

// Early times are likelier: later ones will get another turn at being chosen.
static int32_t some_time(Random *random) {
    const int32_t limit = random_int(random, 0, MOVE_PLAN_STEPS - 1);
    return random_int(random, 0, limit);
}

static void invent_moves(MovePlan *plan, Random *random) {
    for (int32_t i = 0; i < 2; i++) {
        plan->moves[i] = chance(random, 12) ? 0 : random_int(random, 0, 1) * 2 - 1;
    }
    plan->turns[0] = chance(random, 30) ? 0 : random_int(random, 3, MOVE_PLAN_STEPS);
    plan->turns[1] = chance(random, 70) ? 0 : plan->turns[0] + random_int(random, 5, 40);
}

static void invent_jumps(MovePlan *plan, Random *random) {
    const int32_t first = chance(random, 40) ? 0 : some_time(random);
    plan->jumps[0] = first;
    plan->jumps[1] = chance(random, 50) ? first + random_int(random, 14, 36) : MOVE_PLAN_PAST;
}

static HookWindow invent_grip(const NavGrid *grid, const Tee *tee, int32_t from, Random *random) {
    const Vec2d ahead = vec2d_add(vec2d_from_position(tee->position),
                                  vec2d_scale(vec2d_from_position(tee->velocity), MIN(from, 20)));
    HookWindow grip = {.from = from};
    grip.until = chance(random, 25) ? MOVE_PLAN_NEVER
                                    : from + random_int(random, SHORTEST_GRIP, LONGEST_GRIP);
    for (int32_t i = 0; i < AIM_TRIES; i++) {
        grip.aim = angle_wrap(random_int(random, -TURN / 2 - TURN / 32, TURN / 32));
        if (nav_grid_can_hook(grid, ahead, grip.aim)) {
            break;
        }
    }
    return grip;
}

MovePlan move_plan_walk(void) {
    return (MovePlan){.jumps = {MOVE_PLAN_PAST, MOVE_PLAN_PAST}, .hooks = {NO_GRIP, NO_GRIP}};
}

MovePlan move_plan_random(const NavGrid *grid, const Tee *tee, Random *random) {
    MovePlan plan = move_plan_walk();
    invent_moves(&plan, random);
    if (chance(random, 65)) {
        invent_jumps(&plan, random);
    }
    if (chance(random, 55)) {
        const int32_t from = chance(random, 55) ? 0 : some_time(random);
        plan.hooks[from > 0] = invent_grip(grid, tee, from, random);
    }
    if (tee->hook.state == HOOK_ON_WALL && plan.hooks[0].from != 0) {
        plan.hooks[0].until = some_time(random);
    }
    return plan;
}

MovePlan move_plan_mutate(MovePlan base, const NavGrid *grid, const Tee *tee, Random *random) {
    const int32_t which = random_int(random, 0, 1);
    switch (random_int(random, 0, 6)) {
    case 0:
        invent_moves(&base, random);
        break;
    case 1:
        base.turns[which] += random_int(random, -8, 12);
        break;
    case 2:
        invent_jumps(&base, random);
        break;
    case 3:
        base.jumps[which] = chance(random, 35) ? MOVE_PLAN_PAST : some_time(random);
        break;
    case 4:
        if (base.hooks[which].until > 0) {
            base.hooks[which].until = base.hooks[which].from + random_int(random, 0, LONGEST_GRIP);
            break;
        }
        // fall through
    default:
        base.hooks[1] = invent_grip(grid, tee, random_int(random, 0, LONGEST_GRIP), random);
        break;
    }
    return base;
}

static int32_t sooner(int32_t time) {
    return MAX(time - 1, MOVE_PLAN_PAST);
}

void move_plan_advance(MovePlan *plan) {
    if (plan->hooks[1].from == 0) {
        plan->hooks[0] = plan->hooks[1];
        plan->hooks[1] = NO_GRIP;
    }
    for (int32_t i = 0; i < 2; i++) {
        plan->turns[i] = sooner(plan->turns[i]);
        plan->jumps[i] = sooner(plan->jumps[i]);
        plan->hooks[i].from = sooner(plan->hooks[i].from);
        plan->hooks[i].until = sooner(plan->hooks[i].until);
    }
}

int32_t move_plan_next_hook(const MovePlan *plan, Angle *aim) {
    for (int32_t i = 0; i < 2; i++) {
        const HookWindow *grip = &plan->hooks[i];
        if (grip->from >= 0 && grip->until > grip->from) {
            *aim = grip->aim;
            return grip->from;
        }
    }
    return MOVE_PLAN_NEVER;
}

// A ceiling that is too far off along `aim` may be in reach more steeply.
static Angle find_anchor(const NavGrid *grid, Vec2d place, Angle aim) {
    const Angle up = -TURN / 4;
    const Angle slant = angle_wrap(aim - up + TURN / 2) - TURN / 2;
    for (int32_t thirds = 3; thirds > 0; thirds--) {
        const Angle steeper = angle_wrap(up + slant * thirds / 3);
        if (nav_grid_can_hook(grid, place, steeper)) {
            return steeper;
        }
    }
    return aim;
}

bool move_plan_input(const MovePlan *plan, int32_t time, const Pathfinder *route,
                     const NavGrid *grid, Vec2d place, Input *input) {
    input->move = time < plan->turns[0]   ? plan->moves[0]
                  : time < plan->turns[1] ? plan->moves[1]
                                          : pathfinder_steer(route, grid, place);
    input->jump.held = false;
    button_set(&input->jump, time == plan->jumps[0] || time == plan->jumps[1]);

    const HookWindow *second = &plan->hooks[1];
    const HookWindow *grip = second->from >= 0 && time >= second->from ? second : &plan->hooks[0];
    const bool fires = time == grip->from && time < grip->until;
    input->hook.held = input->hook.held && !fires && time < grip->until;
    if (fires) {
        button_set(&input->hook, true);
        input->aim = find_anchor(grid, place, grip->aim);
    }
    return fires;
}
