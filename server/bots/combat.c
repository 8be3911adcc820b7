#include "server/bots/combat.h"

#include "server/bots/ballistics.h"
#include "server/bots/weapon_choice.h"
#include "shared/sim/inventory.h"

#include <math.h>

enum { GLANCE_AHEAD = 10 }; // steps before a swing at which it looks for the anchor

static const double IDLE_TURNING = 0.15;
static const double STEADY_UNITS = 30; // it fires once the aim is this close to where it means to

// Moves the aim a share of the way, and returns how many radians are left.
static double turn_toward(Input *input, double angle, double share) {
    const double off = remainder(angle - angle_to_radians(input->aim), TAU);
    input->aim = angle_wrap(input->aim + (Angle)lround(off * share / TAU * TURN));
    return fabs(off) * (1 - share);
}

static void look_ahead(const Combat *combat, const BotContext *me, const LocalPlanner *planner,
                       Input *input) {
    Angle anchor = 0;
    if (move_plan_next_hook(&planner->plan, &anchor) < GLANCE_AHEAD) {
        turn_toward(input, angle_to_radians(anchor), 2 * IDLE_TURNING);
    } else if (input->move != 0) {
        const Vec2d velocity = vec2d_from_position(me->tee->velocity);
        turn_toward(input, atan2(velocity.y / 3, 10 * input->move) + combat->error, IDLE_TURNING);
    }
}

static void choose_weapon(const Combat *combat, const BotContext *me, Vec2d foe, Input *input) {
    const Inventory *arms = &me->tee->arms;
    const Weapon weapon = weapon_choice_best(me, foe, me->now >= combat->next_pull);
    if (weapon != inventory_selected(arms) && inventory_has(arms, weapon)) {
        input_request_weapon(input, weapon);
    }
}

// Whether firing along `aim` would hurt the bot itself.
static bool is_rash(const BotContext *me, const FiringSolution *solution, Angle aim) {
    const Weapon weapon = me->tee->arms.in_hand;
    if (weapon == WEAPON_NINJA) {
        const Vec2d dash = vec2d_from_position(vec_from_angle(aim, me->rules->ninja_dash_length));
        return nav_grid_is_deadly_fall(me->grid, vec2d_add(me->place, dash)) ||
               nav_grid_is_deadly_fall(me->grid, solution->intercept);
    }
    if (!weapon_explodes(weapon)) {
        return false;
    }
    const Vec2d blast = vec2d_from_position(vec_from_angle(aim, me->rules->blast_radius));
    const Vec2d later =
        ballistic_position(me->place, vec2d_from_position(me->tee->velocity), 0, solution->flight);
    return !nav_grid_is_clear(me->grid, me->place, vec2d_add(me->place, blast)) ||
           vec2d_distance(later, solution->intercept) <
               0.8 * fixed_to_units(me->rules->blast_radius);
}

static void fire(Combat *combat, const BotContext *me, const FiringSolution *solution,
                 Input *input) {
    const Inventory *arms = &me->tee->arms;
    const Weapon weapon = arms->in_hand;
    if (me->now < combat->next_shot || arms->reload > 0 || arms->ammo[weapon] == 0 ||
        !solution->in_range || is_rash(me, solution, input->aim) ||
        !ballistics_is_clear(me, weapon, solution)) {
        return;
    }
    button_set(&input->fire, true);
    const int32_t reload = me->rules->weapons[weapon].reload;
    combat->next_shot =
        me->now + (reload < me->skill->min_fire_interval
                       ? me->skill->min_fire_interval + random_int(me->random, 0, 3)
                       : reload + random_int(me->random, 0, me->skill->max_fire_delay));
    if (weapon == WEAPON_PULLER) {
        combat->next_pull = bot_context_random_step(me, 2, 5);
    }
}

static void cast_hook(Combat *combat, const BotContext *me, const Perception *perception,
                      const LocalPlanner *planner, const FiringSolution *solution, Input *input) {
    const Weapon weapon = me->tee->arms.in_hand;
    // A grenade is aimed too high for the hook, and is no use up close.
    if (me->now < combat->next_hook || weapon_explodes(weapon) || !perception->has_line_of_sight ||
        planner->swinging || planner->endangered ||
        vec2d_distance(me->place, solution->intercept) > me->grid->hook_reach ||
        nav_grid_is_deadly_fall(me->grid, me->place)) {
        return;
    }
    button_set(&input->hook, true);
    combat->hook_until = me->now + me->rules->hook_hold_time;
    combat->next_hook =
        me->now + random_int(me->random, me->skill->hook_gap / 2, me->skill->hook_gap * 3 / 2);
}

bool combat_is_using_hook(const Combat *combat, const BotContext *me) {
    const HookState state = me->tee->hook.state;
    return me->now < combat->hook_until && (state == HOOK_FLYING || state == HOOK_ON_TEE);
}

void combat_update(Combat *combat, const BotContext *me, const Perception *perception,
                   const LocalPlanner *planner, Input *input) {
    if (combat_is_using_hook(combat, me) && !planner->endangered && !planner->swinging) {
        input->hook.held = true;
    } else {
        combat->hook_until = 0;
    }
    if (me->now >= combat->error_until) {
        combat->error = random_real(me->random, -me->skill->aim_error, me->skill->aim_error);
        combat->error_until = bot_context_random_step(me, 0.2, 0.5);
    }
    if (!perception->perceived.seen) {
        look_ahead(combat, me, planner, input);
        return;
    }
    const FiringSolution solution =
        ballistics_solve(me, me->tee->arms.in_hand, &perception->perceived);
    if (me->is_decision_step) {
        choose_weapon(combat, me, solution.intercept, input);
    }
    const double off = turn_toward(input, solution.angle + combat->error, me->skill->turn_rate);
    const double distance = fmax(vec2d_distance(me->place, solution.intercept), 1);
    if (off < STEADY_UNITS / distance + me->skill->aim_error) {
        fire(combat, me, &solution, input);
        if (combat->hook_until == 0) {
            cast_hook(combat, me, perception, planner, &solution, input);
        }
    }
}
