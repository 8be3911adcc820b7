#include "server/bots/goal.h"

#include "server/bots/ballistics.h"
#include "server/bots/flag_goals.h"
#include "server/bots/weapon_choice.h"
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { SPOT_TRIES = 8, ROAM_DRAWS = 48 };

// Appeal: 1 is that of a fair fight. A pickup has its own at NEARBY, and less further off.
static const double ROAM_APPEAL = 0.25;
static const double HUNT_APPEAL = 0.5; // of roaming, when the round lasts until someone is found
static const double TRAIL_APPEAL = 0.6;
static const double LOYALTY = 1.3; // to the pickup that it is already after

// In units.
static const double NEARBY = 250;
static const double SPOT_RADIUS = 48;
static const double GUARD_RANGE = 220;
static const double RUT_RADIUS = 100;
static const double FAR_ENOUGH = 600; // to be worth roaming to
static const double TOO_FAR = 2400;   // to be worth the search, if anything is nearer

static const Seconds RUT_TIME = 4;
static const Seconds SHUN_TIME = 30;

typedef struct {
    double appeal;
    int32_t index;
} Find;

static void begin(Goal *errand, GoalKind kind, Vec2d goal, double radius) {
    errand->kind = kind;
    errand->goal = goal;
    errand->radius = radius;
}

static bool has_arrived(const Goal *errand, const BotContext *me) {
    return vec2d_distance(me->place, errand->goal) < errand->radius;
}

static bool goes_on(const Goal *errand, const BotContext *me, GoalKind kind) {
    return errand->kind == kind && me->now < errand->until && !has_arrived(errand, me);
}

static double lack(int32_t amount, int32_t most) {
    return amount < most ? 1 - (double)amount / most : 0;
}

static double need_for(const BotContext *me, const Spot *pickup) {
    const Tee *tee = me->tee;
    if (pickup->kind == PICKUP_HEALTH) {
        return 2.2 * lack(tee->health, me->rules->max_health);
    }
    if (pickup->kind == PICKUP_ARMOR) {
        return 0.7 * lack(tee->armor, me->rules->max_armor);
    }
    if (pickup->weapon == WEAPON_NINJA) {
        return 2;
    }
    const int32_t ammo =
        inventory_has(&tee->arms, pickup->weapon) ? tee->arms.ammo[pickup->weapon] : 0;
    const bool harmless = me->rules->weapons[pickup->weapon].damage == 0;
    const double worth = harmless ? 0.7 : weapon_choice_is_well_armed(&tee->arms) ? 1 : 2.2;
    return ammo == AMMO_UNLIMITED ? 0 : worth * lack(ammo, me->rules->max_ammo);
}

static Find best_pickup(const Goal *errand, const BotContext *me, Perception *perception) {
    const Spots *pickups = &me->grid->map->pickups;
    Find best = {0};
    if (stage_is_instagib(&me->state->stages[me->player->stage], me->rules)) {
        return best;
    }
    for (int32_t i = 0; i < pickups->count; i++) {
        const Vec2d off =
            vec2d_sub(vec2d_from_position(spot_position(&pickups->items[i])), me->place);
        const double distance = fabs(off.x) + fabs(off.y);
        if (distance > TOO_FAR || !perception_expects_pickup(perception, me, i) ||
            me->now < errand->shunned_until[i]) {
            continue;
        }
        const bool present = errand->kind == GOAL_PICKUP && errand->pickup == i;
        const double appeal = need_for(me, &pickups->items[i]) * 2 * NEARBY / (distance + NEARBY) *
                              (present ? LOYALTY : 1);
        if (appeal > best.appeal) {
            best = (Find){appeal, i};
        }
    }
    return best;
}

// A place to stand about `range` from `centre`: if it can, one in sight of the centre, on the bot's
// side of it, and not where the bot is already.
static Vec2d spot_around(const BotContext *me, Vec2d centre, double range) {
    Vec2d best = centre;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < SPOT_TRIES; i++) {
        const double angle = random_real(me->random, 0, TAU);
        const double reach = range * random_real(me->random, 0.7, 1.4);
        Vec2d spot = vec2d_add(centre, (Vec2d){cos(angle) * reach, sin(angle) * reach / 2});
        if (!nav_grid_floor_under(me->grid, spot, &spot)) {
            continue;
        }
        const double fault = fabs(vec2d_distance(spot, centre) - range) +
                             fabs(vec2d_distance(spot, me->place) - NEARBY) +
                             (nav_grid_is_clear(me->grid, spot, centre) ? 0 : 2 * range);
        if (fault < least) {
            least = fault;
            best = spot;
        }
    }
    return best;
}

// Tees gather where they spawn and where things lie.
static Vec2d somewhere_busy(const BotContext *me) {
    const Map *map = me->grid->map;
    Vec2d best = spot_around(me, me->place, FAR_ENOUGH);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < ROAM_DRAWS && least > TOO_FAR; i++) {
        const bool pickup = map->pickups.count > 0 && random_int(me->random, 0, 1) == 0;
        const Spots *spots = pickup ? &map->pickups : &map->spawns;
        const Vec2d place = vec2d_from_position(
            spot_position(&spots->items[random_int(me->random, 0, spots->count - 1)]));
        const double distance = vec2d_distance(place, me->place);
        if (distance > FAR_ENOUGH && distance < least) {
            least = distance;
            best = place;
        }
    }
    return best;
}

static void roam(Goal *errand, const BotContext *me) {
    if (!goes_on(errand, me, GOAL_ROAM)) {
        begin(errand, GOAL_ROAM, somewhere_busy(me), 2 * SPOT_RADIUS);
        errand->until = bot_context_random_step(me, 10, 15);
    }
}

static void stay_around(Goal *errand, const BotContext *me, GoalKind kind, Vec2d centre,
                        double range) {
    if (!goes_on(errand, me, kind)) {
        begin(errand, kind, spot_around(me, centre, range), SPOT_RADIUS);
        errand->until = bot_context_random_step(me, 0.7, 1.4);
    }
}

static void fight(Goal *errand, const BotContext *me, const Perception *perception) {
    const double range = weapon_choice_best_range(me);
    if (perception->has_line_of_sight && range > 0) {
        stay_around(errand, me, GOAL_CIRCLE, perception->perceived.place, range);
        return;
    }
    Vec2d goal = perception->perceived.seen
                     ? ballistics_predict(me, &perception->perceived, me->skill->reaction)
                     : perception->last_seen;
    // Nothing is gained by following a foe into the air, or into a pit.
    if (!nav_grid_floor_under(me->grid, goal, &goal)) {
        stay_around(errand, me, GOAL_CIRCLE, goal, NEARBY);
        return;
    }
    begin(errand, GOAL_CHARGE, goal, SPOT_RADIUS);
}

static double fight_appeal(const BotContext *me, const Perception *perception) {
    if (me->now >= perception->last_seen_expires ||
        (!perception->perceived.seen &&
         vec2d_distance(me->place, perception->last_seen) < 2 * SPOT_RADIUS)) {
        return 0;
    }
    return (perception->has_line_of_sight ? 1 : TRAIL_APPEAL) *
           (weapon_choice_is_well_armed(&me->tee->arms) ? 1.2 : 0.8);
}

static void choose(Goal *errand, const BotContext *me, Perception *perception) {
    const bool hunts = stage_mode(&me->state->stages[me->player->stage])->one_life;
    const FlagGoal duty = flag_goal_of(me);
    const Find pickup = best_pickup(errand, me, perception);
    const double fighting = fight_appeal(me, perception) * (hunts ? 1.5 : 1);
    const double most =
        fmax(fmax(duty.utility, pickup.appeal), fmax(fighting, hunts ? HUNT_APPEAL : ROAM_APPEAL));
    if (duty.utility == most && duty.exact) {
        begin(errand, GOAL_FLAG, duty.place, 0.7 * fixed_to_units(me->rules->flag_radius));
    } else if (duty.utility == most) {
        stay_around(errand, me, GOAL_GUARD, duty.place, GUARD_RANGE);
    } else if (pickup.appeal == most) {
        begin(errand, GOAL_PICKUP,
              vec2d_from_position(spot_position(&me->grid->map->pickups.items[pickup.index])),
              0.8 * fixed_to_units(me->rules->pickup_radius));
        errand->pickup = pickup.index;
    } else if (fighting == most) {
        fight(errand, me, perception);
    } else {
        roam(errand, me);
    }
}

static void leave_rut(Goal *errand, const BotContext *me) {
    errand->rut = me->place;
    errand->rut_since = me->now;
}

static void give_up(Goal *errand, const BotContext *me) {
    if (errand->kind == GOAL_PICKUP) {
        errand->shunned_until[errand->pickup] = me->now + steps_in(SHUN_TIME);
    }
    begin(errand, GOAL_BREAK, somewhere_busy(me), SPOT_RADIUS);
    errand->until = bot_context_random_step(me, 1.5, 2.5);
    leave_rut(errand, me);
}

static bool feels_like_resting(const Goal *errand, const BotContext *me) {
    return errand->kind != GOAL_BREAK && me->now - errand->rut_since < steps_in(RUT_TIME / 8) &&
           terrain_is_on_ground(me->grid->map, me->rules, me->tee->position) &&
           !nav_grid_is_deadly_fall(me->grid, me->place) &&
           random_real(me->random, 0, 1) < me->skill->idle_chance;
}

void goal_reset(Goal *errand, const BotContext *me) {
    errand->kind = GOAL_NONE;
    leave_rut(errand, me);
}

void goal_update(Goal *errand, const BotContext *me, Perception *perception, bool failed) {
    if (!me->is_decision_step && errand->kind != GOAL_NONE) {
        return;
    }
    if (vec2d_distance(me->place, errand->rut) > RUT_RADIUS) {
        leave_rut(errand, me);
    }
    if (failed || me->now - errand->rut_since > steps_in(RUT_TIME)) {
        give_up(errand, me);
    } else if (feels_like_resting(errand, me)) {
        begin(errand, GOAL_BREAK, me->place, SPOT_RADIUS);
        errand->until = bot_context_random_step(me, 0.3, 0.9);
    } else if (errand->kind != GOAL_BREAK || me->now >= errand->until) {
        choose(errand, me, perception);
    }
}
