#include "server/bots/goal.h"

#include "server/bots/ballistics.h"
#include "server/bots/flag_goals.h"
#include "server/bots/weapon_choice.h"
#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { SPOT_TRIES = 8, ROAM_DRAWS = 48 };

// Utility: a fair fight has 1. A pickup has its full utility at NEARBY, and less further off.
static const double ROAM_UTILITY = 0.25;
static const double HUNT_UTILITY = 0.5; // of roaming, when the round lasts until an enemy is found
static const double LAST_SEEN_UTILITY = 0.6;
static const double CURRENT_PICKUP_BONUS = 1.3; // favours the pickup that it is already going for

// In units.
static const double NEARBY = 250;
static const double SPOT_RADIUS = 48;
static const double GUARD_RANGE = 220;
static const double STUCK_RADIUS = 100;
static const double FAR_ENOUGH = 600; // to be worth roaming to
static const double TOO_FAR = 2400;   // to be worth the search, if anything is nearer

static const Seconds STUCK_TIME = 4;
static const Seconds AVOID_TIME = 30;

typedef struct {
    double utility;
    int32_t index;
} PickupChoice;

typedef struct {
    double distance; // to its entrance
    Vec2d exit;
} Shortcut;

static void begin(Goal *goal, GoalKind kind, Vec2d position, double radius) {
    goal->kind = kind;
    goal->position = position;
    goal->radius = radius;
}

static bool has_arrived(const Goal *goal, const BotContext *bot) {
    return vec2d_distance(bot->place, goal->position) < goal->radius;
}

static bool is_still_active(const Goal *goal, const BotContext *bot, GoalKind kind) {
    return goal->kind == kind && bot->now < goal->until && !has_arrived(goal, bot);
}

static double missing_share(int32_t amount, int32_t most) {
    return amount < most ? 1 - (double)amount / most : 0;
}

static double need_for(const BotContext *bot, const Spot *pickup) {
    const Tee *tee = bot->tee;
    if (pickup->kind == PICKUP_HEALTH) {
        return 2.2 * missing_share(tee->health, bot->rules->max_health);
    }
    if (pickup->kind == PICKUP_ARMOR) {
        return 0.7 * missing_share(tee->armor, bot->rules->max_armor);
    }
    if (pickup->weapon == WEAPON_NINJA) {
        return 2;
    }
    const int32_t ammo =
        inventory_has(&tee->arms, pickup->weapon) ? tee->arms.ammo[pickup->weapon] : 0;
    const bool harmless = bot->rules->weapons[pickup->weapon].damage == 0;
    const double worth = harmless ? 0.7 : weapon_choice_is_well_armed(&tee->arms) ? 1 : 2.2;
    return ammo == AMMO_UNLIMITED ? 0 : worth * missing_share(ammo, bot->rules->max_ammo);
}

static double manhattan_distance(Vec2d a, Vec2d b) {
    return fabs(a.x - b.x) + fabs(a.y - b.y);
}

// The way through the nearest portal. Its `distance` is infinite on a map without any.
static Shortcut nearest_shortcut(const BotContext *bot) {
    const Portals *portals = &bot->grid->map->portals;
    Shortcut best = {.distance = HUGE_VAL};
    for (int32_t i = 0; i < portals->count; i++) {
        const Portal *portal = &portals->items[i];
        const NavCell middle = {portal->left + portal->width / 2, portal->top + portal->height / 2};
        const double distance = manhattan_distance(bot->place, nav_cell_centre(middle));
        if (distance < best.distance) {
            best =
                (Shortcut){distance, nav_cell_centre(nav_grid_through_portal(bot->grid, middle))};
        }
    }
    return best;
}

static PickupChoice best_pickup(const Goal *goal, const BotContext *bot, Perception *perception) {
    const Spots *pickups = &bot->grid->map->pickups;
    PickupChoice best = {0};
    if (bot->rules->pickup_radius == 0) {
        return best;
    }
    const Shortcut shortcut = nearest_shortcut(bot);
    for (int32_t i = 0; i < pickups->count; i++) {
        const Vec2d place = vec2d_from_position(spot_position(&pickups->items[i]));
        const double direct = manhattan_distance(bot->place, place);
        const double through = shortcut.distance + manhattan_distance(shortcut.exit, place);
        const double distance = MIN(direct, through);
        if (distance > TOO_FAR || !perception_expects_pickup(perception, bot, i) ||
            bot->now < goal->avoid_until[i]) {
            continue;
        }
        const bool present = goal->kind == GOAL_PICKUP && goal->pickup == i;
        const double utility = need_for(bot, &pickups->items[i]) * 2 * NEARBY /
                               (distance + NEARBY) * (present ? CURRENT_PICKUP_BONUS : 1);
        if (utility > best.utility) {
            best = (PickupChoice){utility, i};
        }
    }
    return best;
}

// A place to stand about `range` from `centre`: if it can, one in sight of the centre, on the bot's
// side of it, and not where the bot is already.
static Vec2d spot_around(const BotContext *bot, Vec2d centre, double range) {
    Vec2d best = centre;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < SPOT_TRIES; i++) {
        const double angle = random_real(bot->random, 0, TAU);
        const double reach = range * random_real(bot->random, 0.7, 1.4);
        Vec2d spot = vec2d_add(centre, (Vec2d){cos(angle) * reach, sin(angle) * reach / 2});
        if (!nav_grid_floor_under(bot->grid, spot, &spot)) {
            continue;
        }
        const double penalty = fabs(vec2d_distance(spot, centre) - range) +
                               fabs(vec2d_distance(spot, bot->place) - NEARBY) +
                               (nav_grid_is_clear(bot->grid, spot, centre) ? 0 : 2 * range);
        if (penalty < least) {
            least = penalty;
            best = spot;
        }
    }
    return best;
}

// Tees gather at spawns and pickups.
static Vec2d roam_destination(const BotContext *bot) {
    const Map *map = bot->grid->map;
    Vec2d best = spot_around(bot, bot->place, FAR_ENOUGH);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < ROAM_DRAWS && least > TOO_FAR; i++) {
        const bool pickup = map->pickups.count > 0 && random_int(bot->random, 0, 1) == 0;
        const Spots *spots = pickup ? &map->pickups : &map->spawns;
        const Vec2d place = vec2d_from_position(
            spot_position(&spots->items[random_int(bot->random, 0, spots->count - 1)]));
        const double distance = vec2d_distance(place, bot->place);
        if (distance > FAR_ENOUGH && distance < least) {
            least = distance;
            best = place;
        }
    }
    return best;
}

static void roam(Goal *goal, const BotContext *bot) {
    if (!is_still_active(goal, bot, GOAL_ROAM)) {
        begin(goal, GOAL_ROAM, roam_destination(bot), 2 * SPOT_RADIUS);
        goal->until = bot_context_random_step(bot, 10, 15);
    }
}

static void stay_around(Goal *goal, const BotContext *bot, GoalKind kind, Vec2d centre,
                        double range) {
    if (!is_still_active(goal, bot, kind)) {
        begin(goal, kind, spot_around(bot, centre, range), SPOT_RADIUS);
        goal->until = bot_context_random_step(bot, 0.7, 1.4);
    }
}

static void fight(Goal *goal, const BotContext *bot, const Perception *perception) {
    const double range = weapon_choice_best_range(bot);
    if (perception->has_line_of_sight && range > 0) {
        stay_around(goal, bot, GOAL_CIRCLE, perception->perceived.place, range);
        return;
    }
    Vec2d position = perception->perceived.seen
                         ? ballistics_predict(bot, &perception->perceived, bot->skill->reaction)
                         : perception->last_seen;
    // Nothing is gained by following an enemy into the air, or into a pit.
    if (!nav_grid_floor_under(bot->grid, position, &position)) {
        stay_around(goal, bot, GOAL_CIRCLE, position, NEARBY);
        return;
    }
    begin(goal, GOAL_CHARGE, position, SPOT_RADIUS);
}

static double fight_utility(const BotContext *bot, const Perception *perception) {
    if (bot->now >= perception->last_seen_expires ||
        (!perception->perceived.seen &&
         vec2d_distance(bot->place, perception->last_seen) < 2 * SPOT_RADIUS)) {
        return 0;
    }
    return (perception->has_line_of_sight ? 1 : LAST_SEEN_UTILITY) *
           (weapon_choice_is_well_armed(&bot->tee->arms) ? 1.2 : 0.8);
}

static void follow_order(Goal *goal, const BotContext *bot) {
    const BotOrder *order = &goal->order;
    const double radius = fmax(order->radius, SPOT_RADIUS);
    const bool has_spot = is_still_active(goal, bot, GOAL_ORDER) &&
                          vec2d_distance(goal->position, order->place) < radius;
    if (has_spot) {
        return;
    }
    const bool is_there = vec2d_distance(bot->place, order->place) < radius;
    Vec2d spot = is_there ? spot_around(bot, order->place, radius / 2) : order->place;
    if (vec2d_distance(spot, order->place) >= radius) {
        spot = order->place;
    }
    begin(goal, GOAL_ORDER, spot, fmin(SPOT_RADIUS, radius / 4));
    goal->until = bot_context_random_step(bot, 0.7, 1.4);
}

static void choose(Goal *goal, const BotContext *bot, Perception *perception) {
    const bool hunts = stage_mode(&bot->state->stages[bot->player->stage])->one_life;
    const FlagGoal flag_goal = flag_goal_of(bot);
    const PickupChoice pickup = best_pickup(goal, bot, perception);
    const double fighting = fight_utility(bot, perception) * (hunts ? 1.5 : 1);
    const double most = fmax(fmax(flag_goal.utility, pickup.utility),
                             fmax(fighting, hunts ? HUNT_UTILITY : ROAM_UTILITY));
    if (goal->order.utility >= most) {
        follow_order(goal, bot);
    } else if (flag_goal.utility == most && flag_goal.exact) {
        begin(goal, GOAL_FLAG, flag_goal.place, 0.7 * fixed_to_units(bot->rules->flag_radius));
    } else if (flag_goal.utility == most) {
        stay_around(goal, bot, GOAL_GUARD, flag_goal.place, GUARD_RANGE);
    } else if (pickup.utility == most) {
        begin(goal, GOAL_PICKUP,
              vec2d_from_position(spot_position(&bot->grid->map->pickups.items[pickup.index])),
              0.8 * fixed_to_units(bot->rules->pickup_radius));
        goal->pickup = pickup.index;
    } else if (fighting == most) {
        fight(goal, bot, perception);
    } else {
        roam(goal, bot);
    }
}

static void reset_stuck_timer(Goal *goal, const BotContext *bot) {
    goal->stuck_origin = bot->place;
    goal->stuck_since = bot->now;
}

static void give_up(Goal *goal, const BotContext *bot) {
    if (goal->kind == GOAL_PICKUP) {
        goal->avoid_until[goal->pickup] = bot->now + steps_in(AVOID_TIME);
    }
    begin(goal, GOAL_BREAK, roam_destination(bot), SPOT_RADIUS);
    goal->until = bot_context_random_step(bot, 1.5, 2.5);
    reset_stuck_timer(goal, bot);
}

static bool should_rest(const Goal *goal, const BotContext *bot) {
    return goal->kind != GOAL_BREAK && bot->now - goal->stuck_since < steps_in(STUCK_TIME / 8) &&
           terrain_is_on_ground(bot->grid->map, bot->rules, bot->tee->position) &&
           !nav_grid_is_deadly_fall(bot->grid, bot->place) &&
           random_real(bot->random, 0, 1) < bot->skill->idle_chance;
}

void goal_reset(Goal *goal, const BotContext *bot) {
    goal->kind = GOAL_NONE;
    reset_stuck_timer(goal, bot);
}

void goal_update(Goal *goal, const BotContext *bot, Perception *perception, bool failed) {
    if (!bot->is_decision_step && goal->kind != GOAL_NONE) {
        return;
    }
    const bool holds_place = goal->kind == GOAL_ORDER &&
                             vec2d_distance(bot->place, goal->order.place) < goal->order.radius;
    if (holds_place || vec2d_distance(bot->place, goal->stuck_origin) > STUCK_RADIUS) {
        reset_stuck_timer(goal, bot);
    }
    if (failed || bot->now - goal->stuck_since > steps_in(STUCK_TIME)) {
        give_up(goal, bot);
    } else if (should_rest(goal, bot)) {
        begin(goal, GOAL_BREAK, bot->place, SPOT_RADIUS);
        goal->until = bot_context_random_step(bot, 0.3, 0.9);
    } else if (goal->kind != GOAL_BREAK || bot->now >= goal->until) {
        choose(goal, bot, perception);
    }
}
