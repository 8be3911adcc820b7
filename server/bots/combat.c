#include "server/bots/combat.h"

#include "server/bots/ballistics.h"
#include "server/bots/weapon_choice.h"
#include "shared/sim/inventory.h"

#include <math.h>

enum { HOOK_AIM_STEPS = 10 }; // steps before a swing at which it starts to aim the hook

static const double IDLE_TURNING = 0.15;
static const double STEADY_UNITS = 30; // it fires once the aim is this close to its target

// Moves the aim a share of the way, and returns how many radians are left.
static double turn_toward(Input *input, double angle, double share) {
    const double off = remainder(angle - angle_to_radians(input->aim), TAU);
    input->aim = angle_wrap(input->aim + (Angle)lround(off * share / TAU * TURN));
    return fabs(off) * (1 - share);
}

static void look_ahead(const Combat *combat, const BotContext *bot, const LocalPlanner *planner,
                       Input *input) {
    Angle anchor = 0;
    if (move_plan_next_hook(&planner->plan, &anchor) < HOOK_AIM_STEPS) {
        turn_toward(input, angle_to_radians(anchor), 2 * IDLE_TURNING);
    } else if (input->move != 0) {
        const Vec2d velocity = vec2d_from_position(bot->tee->velocity);
        turn_toward(input, atan2(velocity.y / 3, 10 * input->move) + combat->error, IDLE_TURNING);
    }
}

static void choose_weapon(const Combat *combat, const BotContext *bot, Vec2d enemy, Input *input) {
    const Inventory *arms = &bot->tee->arms;
    const Weapon weapon = weapon_choice_best(bot, enemy, bot->now >= combat->next_pull);
    if (weapon != inventory_selected(arms) && inventory_has(arms, weapon)) {
        input_request_weapon(input, weapon);
    }
}

// Whether firing along `aim` would hurt the bot itself.
static bool would_hurt_self(const BotContext *bot, const FiringSolution *solution, Angle aim) {
    const Weapon weapon = bot->tee->arms.in_hand;
    if (weapon == WEAPON_NINJA) {
        const Vec2d dash = vec2d_from_position(vec_from_angle(aim, bot->rules->ninja_dash_length));
        return nav_grid_is_deadly_fall(bot->grid, vec2d_add(bot->place, dash)) ||
               nav_grid_is_deadly_fall(bot->grid, solution->intercept);
    }
    if (!weapon_explodes(weapon)) {
        return false;
    }
    const Vec2d blast = vec2d_from_position(vec_from_angle(aim, bot->rules->blast_radius));
    const Vec2d later = ballistic_position(bot->place, vec2d_from_position(bot->tee->velocity), 0,
                                           solution->flight);
    return !nav_grid_is_clear(bot->grid, bot->place, vec2d_add(bot->place, blast)) ||
           vec2d_distance(later, solution->intercept) <
               0.8 * fixed_to_units(bot->rules->blast_radius);
}

static void fire(Combat *combat, const BotContext *bot, const FiringSolution *solution,
                 Input *input) {
    const Inventory *arms = &bot->tee->arms;
    const Weapon weapon = arms->in_hand;
    if (bot->now < combat->next_shot || arms->reload > 0 || arms->ammo[weapon] == 0 ||
        !solution->in_range || would_hurt_self(bot, solution, input->aim) ||
        !ballistics_is_clear(bot, weapon, solution)) {
        return;
    }
    button_set(&input->fire, true);
    const int32_t reload = bot->rules->weapons[weapon].reload;
    combat->next_shot =
        bot->now + (reload < bot->skill->min_fire_interval
                        ? bot->skill->min_fire_interval + random_int(bot->random, 0, 3)
                        : reload + random_int(bot->random, 0, bot->skill->max_fire_delay));
    if (weapon == WEAPON_PULLER) {
        combat->next_pull = bot_context_random_step(bot, 2, 5);
    }
}

static void hook_enemy(Combat *combat, const BotContext *bot, const Perception *perception,
                       const LocalPlanner *planner, const FiringSolution *solution, Input *input) {
    const Weapon weapon = bot->tee->arms.in_hand;
    // A grenade is aimed too high for the hook, and is no use up close.
    if (bot->now < combat->next_hook || weapon_explodes(weapon) || !perception->has_line_of_sight ||
        planner->swinging || planner->endangered ||
        vec2d_distance(bot->place, solution->intercept) > bot->grid->hook_reach ||
        nav_grid_is_deadly_fall(bot->grid, bot->place)) {
        return;
    }
    button_set(&input->hook, true);
    combat->hook_until =
        bot->now + (int64_t)bot->rules->hook_hold_time * (bot->rules->endless_hook != 0 ? 3 : 1);
    combat->next_hook =
        bot->now + random_int(bot->random, bot->skill->hook_gap / 2, bot->skill->hook_gap * 3 / 2);
}

bool combat_is_using_hook(const Combat *combat, const BotContext *bot) {
    const HookState state = bot->tee->hook.state;
    return bot->now < combat->hook_until && (state == HOOK_FLYING || state == HOOK_ON_TEE);
}

void combat_update(Combat *combat, const BotContext *bot, const Perception *perception,
                   const LocalPlanner *planner, Input *input) {
    if (combat_is_using_hook(combat, bot) && !planner->endangered && !planner->swinging) {
        input->hook.held = true;
    } else {
        combat->hook_until = 0;
    }
    if (bot->now >= combat->error_until) {
        combat->error = random_real(bot->random, -bot->skill->aim_error, bot->skill->aim_error);
        combat->error_until = bot_context_random_step(bot, 0.2, 0.5);
    }
    if (!perception->perceived.seen) {
        look_ahead(combat, bot, planner, input);
        return;
    }
    const FiringSolution solution =
        ballistics_solve(bot, bot->tee->arms.in_hand, &perception->perceived);
    if (bot->is_decision_step) {
        choose_weapon(combat, bot, solution.intercept, input);
    }
    const double off = turn_toward(input, solution.angle + combat->error, bot->skill->turn_rate);
    const double distance = fmax(vec2d_distance(bot->place, solution.intercept), 1);
    if (off < STEADY_UNITS / distance + bot->skill->aim_error) {
        fire(combat, bot, &solution, input);
        if (combat->hook_until == 0) {
            hook_enemy(combat, bot, perception, planner, &solution, input);
        }
    }
}
