#include "server/bots/move_plan.h"
#include "server/bots/spring_flight.h"

enum { AIM_TRIES = 5, MIN_HOOK_STEPS = 7, MAX_HOOK_STEPS = 45 };

static const HookWindow NO_HOOK = {MOVE_PLAN_PAST, 0, 0};

static bool chance(Random *random, int32_t percent) {
    return random_int(random, 0, 99) < percent;
}

// Biased toward early times, since later ones can still be chosen by a later plan.
static int32_t random_time(Random *random) {
    const int32_t limit = random_int(random, 0, MOVE_PLAN_STEPS - 1);
    return random_int(random, 0, limit);
}

static void randomise_moves(MovePlan *plan, Random *random) {
    for (int32_t i = 0; i < 2; i++) {
        plan->moves[i] = chance(random, 12) ? 0 : random_int(random, 0, 1) * 2 - 1;
    }
    plan->turns[0] = chance(random, 30) ? 0 : random_int(random, 3, MOVE_PLAN_STEPS);
    plan->turns[1] = chance(random, 70) ? 0 : plan->turns[0] + random_int(random, 5, 40);
}

static void randomise_jumps(MovePlan *plan, Random *random) {
    const int32_t first = chance(random, 40) ? 0 : random_time(random);
    plan->jumps[0] = first;
    plan->jumps[1] = chance(random, 50) ? first + random_int(random, 14, 36) : MOVE_PLAN_PAST;
}

static HookWindow random_hook(const NavGrid *grid, const Tee *tee, int32_t from, Random *random) {
    const Vec2d ahead = vec2d_add(vec2d_from_position(tee->position),
                                  vec2d_scale(vec2d_from_position(tee->velocity), MIN(from, 20)));
    HookWindow hook = {.from = from};
    hook.until = chance(random, 25) ? MOVE_PLAN_NEVER
                                    : from + random_int(random, MIN_HOOK_STEPS, MAX_HOOK_STEPS);
    for (int32_t i = 0; i < AIM_TRIES; i++) {
        hook.aim = angle_wrap(random_int(random, -TURN / 2 - TURN / 32, TURN / 32));
        if (nav_grid_can_hook(grid, ahead, hook.aim)) {
            break;
        }
    }
    return hook;
}

MovePlan move_plan_walk(void) {
    return (MovePlan){.jumps = {MOVE_PLAN_PAST, MOVE_PLAN_PAST}, .hooks = {NO_HOOK, NO_HOOK}};
}

MovePlan move_plan_random(const NavGrid *grid, const Tee *tee, Random *random) {
    MovePlan plan = move_plan_walk();
    randomise_moves(&plan, random);
    if (chance(random, 65)) {
        randomise_jumps(&plan, random);
    }
    if (chance(random, 55)) {
        const int32_t from = chance(random, 55) ? 0 : random_time(random);
        plan.hooks[from > 0] = random_hook(grid, tee, from, random);
    }
    if (tee->hook.state == HOOK_ON_WALL && plan.hooks[0].from != 0) {
        plan.hooks[0].until = random_time(random);
    }
    return plan;
}

MovePlan move_plan_mutate(MovePlan base, const NavGrid *grid, const Tee *tee, Random *random) {
    const int32_t which = random_int(random, 0, 1);
    switch (random_int(random, 0, 6)) {
    case 0:
        randomise_moves(&base, random);
        break;
    case 1:
        base.turns[which] += random_int(random, -8, 12);
        break;
    case 2:
        randomise_jumps(&base, random);
        break;
    case 3:
        base.jumps[which] = chance(random, 35) ? MOVE_PLAN_PAST : random_time(random);
        break;
    case 4:
        if (base.hooks[which].until > 0) {
            base.hooks[which].until =
                base.hooks[which].from + random_int(random, 0, MAX_HOOK_STEPS);
            break;
        }
        // fall through
    default:
        base.hooks[1] = random_hook(grid, tee, random_int(random, 0, MAX_HOOK_STEPS), random);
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
        plan->hooks[1] = NO_HOOK;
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
        const HookWindow *hook = &plan->hooks[i];
        if (hook->from >= 0 && hook->until > hook->from) {
            *aim = hook->aim;
            return hook->from;
        }
    }
    return MOVE_PLAN_NEVER;
}

// A ceiling that is out of reach along `aim` may be in reach at a steeper angle.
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

bool move_plan_input(const MovePlan *plan, int32_t time, const Pathfinder *pathfinder,
                     const BotContext *bot, const Tee *tee, Input *input) {
    input->move = time < plan->turns[0] ? plan->moves[0]
                  : time < plan->turns[1]
                      ? plan->moves[1]
                      : pathfinder_steer(pathfinder, bot->grid, spring_flight_of(bot, tee).top);
    input->jump.held = false;
    button_set(&input->jump, time == plan->jumps[0] || time == plan->jumps[1]);

    const HookWindow *second = &plan->hooks[1];
    const HookWindow *hook = second->from >= 0 && time >= second->from ? second : &plan->hooks[0];
    const bool fires = time == hook->from && time < hook->until;
    input->hook.held = input->hook.held && !fires && time < hook->until;
    if (fires) {
        button_set(&input->hook, true);
        input->aim = find_anchor(bot->grid, vec2d_from_position(tee->position), hook->aim);
    }
    return fires;
}
