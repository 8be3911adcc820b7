#include "bots/errand.h"

#include "bots/armoury.h"
#include "bots/ballistics.h"
#include "bots/duty.h"
#include "sim/mode.h"
#include "sim/terrain.h"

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

static void begin(Errand *errand, ErrandKind kind, Place goal, double radius) {
    errand->kind = kind;
    errand->goal = goal;
    errand->radius = radius;
}

static bool has_arrived(const Errand *errand, const Situation *me) {
    return place_distance(me->place, errand->goal) < errand->radius;
}

static bool goes_on(const Errand *errand, const Situation *me, ErrandKind kind) {
    return errand->kind == kind && me->now < errand->until && !has_arrived(errand, me);
}

static double lack(int32_t amount, int32_t most) {
    return amount < most ? 1 - (double)amount / most : 0;
}

static double need_for(const Situation *me, const Spot *pickup) {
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
    const int32_t ammo = arms_own(&tee->arms, pickup->weapon) ? tee->arms.ammo[pickup->weapon] : 0;
    const bool harmless = me->rules->weapons[pickup->weapon].damage == 0;
    const double worth = harmless ? 0.7 : armoury_is_strong(&tee->arms) ? 1 : 2.2;
    return ammo == AMMO_UNLIMITED ? 0 : worth * lack(ammo, me->rules->max_ammo);
}

static Find best_pickup(const Errand *errand, const Situation *me, Eyes *eyes) {
    const Spots *pickups = &me->chart->map->pickups;
    Find best = {0};
    if (stage_is_instagib(&me->state->stages[me->player->stage], me->rules)) {
        return best;
    }
    for (int32_t i = 0; i < pickups->count; i++) {
        const Place off = place_sub(place_of(spot_position(&pickups->items[i])), me->place);
        const double distance = fabs(off.x) + fabs(off.y);
        if (distance > TOO_FAR || !eyes_expect_pickup(eyes, me, i) ||
            me->now < errand->shunned_until[i]) {
            continue;
        }
        const bool present = errand->kind == ERRAND_FETCH && errand->pickup == i;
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
static Place spot_around(const Situation *me, Place centre, double range) {
    Place best = centre;
    double least = HUGE_VAL;
    for (int32_t i = 0; i < SPOT_TRIES; i++) {
        const double angle = random_real(me->random, 0, TAU);
        const double reach = range * random_real(me->random, 0.7, 1.4);
        Place spot = place_add(centre, (Place){cos(angle) * reach, sin(angle) * reach / 2});
        if (!chart_floor_under(me->chart, spot, &spot)) {
            continue;
        }
        const double fault = fabs(place_distance(spot, centre) - range) +
                             fabs(place_distance(spot, me->place) - NEARBY) +
                             (chart_is_clear(me->chart, spot, centre) ? 0 : 2 * range);
        if (fault < least) {
            least = fault;
            best = spot;
        }
    }
    return best;
}

// Tees gather where they spawn and where things lie.
static Place somewhere_busy(const Situation *me) {
    const Map *map = me->chart->map;
    Place best = spot_around(me, me->place, FAR_ENOUGH);
    double least = HUGE_VAL;
    for (int32_t i = 0; i < ROAM_DRAWS && least > TOO_FAR; i++) {
        const bool pickup = map->pickups.count > 0 && random_int(me->random, 0, 1) == 0;
        const Spots *spots = pickup ? &map->pickups : &map->spawns;
        const Place place =
            place_of(spot_position(&spots->items[random_int(me->random, 0, spots->count - 1)]));
        const double distance = place_distance(place, me->place);
        if (distance > FAR_ENOUGH && distance < least) {
            least = distance;
            best = place;
        }
    }
    return best;
}

static void roam(Errand *errand, const Situation *me) {
    if (!goes_on(errand, me, ERRAND_ROAM)) {
        begin(errand, ERRAND_ROAM, somewhere_busy(me), 2 * SPOT_RADIUS);
        errand->until = situation_later(me, 10, 15);
    }
}

static void stay_around(Errand *errand, const Situation *me, ErrandKind kind, Place centre,
                        double range) {
    if (!goes_on(errand, me, kind)) {
        begin(errand, kind, spot_around(me, centre, range), SPOT_RADIUS);
        errand->until = situation_later(me, 0.7, 1.4);
    }
}

static void fight(Errand *errand, const Situation *me, const Eyes *eyes) {
    const double range = armoury_best_range(me);
    if (eyes->exposed && range > 0) {
        stay_around(errand, me, ERRAND_CIRCLE, eyes->known.place, range);
        return;
    }
    Place goal =
        eyes->known.seen ? ballistics_foresee(me, &eyes->known, me->talent->reaction) : eyes->trail;
    // Nothing is gained by following a foe into the air, or into a pit.
    if (!chart_floor_under(me->chart, goal, &goal)) {
        stay_around(errand, me, ERRAND_CIRCLE, goal, NEARBY);
        return;
    }
    begin(errand, ERRAND_CHARGE, goal, SPOT_RADIUS);
}

static double fight_appeal(const Situation *me, const Eyes *eyes) {
    if (me->now >= eyes->trail_until ||
        (!eyes->known.seen && place_distance(me->place, eyes->trail) < 2 * SPOT_RADIUS)) {
        return 0;
    }
    return (eyes->exposed ? 1 : TRAIL_APPEAL) * (armoury_is_strong(&me->tee->arms) ? 1.2 : 0.8);
}

static void choose(Errand *errand, const Situation *me, Eyes *eyes) {
    const bool hunts = stage_mode(&me->state->stages[me->player->stage])->one_life;
    const Duty duty = duty_of(me);
    const Find pickup = best_pickup(errand, me, eyes);
    const double fighting = fight_appeal(me, eyes) * (hunts ? 1.5 : 1);
    const double most =
        fmax(fmax(duty.appeal, pickup.appeal), fmax(fighting, hunts ? HUNT_APPEAL : ROAM_APPEAL));
    if (duty.appeal == most && duty.exact) {
        begin(errand, ERRAND_FLAG, duty.place, 0.7 * units_of(me->rules->flag_radius));
    } else if (duty.appeal == most) {
        stay_around(errand, me, ERRAND_GUARD, duty.place, GUARD_RANGE);
    } else if (pickup.appeal == most) {
        begin(errand, ERRAND_FETCH,
              place_of(spot_position(&me->chart->map->pickups.items[pickup.index])),
              0.8 * units_of(me->rules->pickup_radius));
        errand->pickup = pickup.index;
    } else if (fighting == most) {
        fight(errand, me, eyes);
    } else {
        roam(errand, me);
    }
}

static void leave_rut(Errand *errand, const Situation *me) {
    errand->rut = me->place;
    errand->rut_since = me->now;
}

static void give_up(Errand *errand, const Situation *me) {
    if (errand->kind == ERRAND_FETCH) {
        errand->shunned_until[errand->pickup] = me->now + steps_in(SHUN_TIME);
    }
    begin(errand, ERRAND_BREAK, somewhere_busy(me), SPOT_RADIUS);
    errand->until = situation_later(me, 1.5, 2.5);
    leave_rut(errand, me);
}

static bool feels_like_resting(const Errand *errand, const Situation *me) {
    return errand->kind != ERRAND_BREAK && me->now - errand->rut_since < steps_in(RUT_TIME / 8) &&
           terrain_supports(me->chart->map, me->rules, me->tee->position) &&
           !chart_is_perilous(me->chart, me->place) &&
           random_real(me->random, 0, 1) < me->talent->dawdling;
}

void errand_reset(Errand *errand, const Situation *me) {
    errand->kind = ERRAND_NONE;
    leave_rut(errand, me);
}

void errand_update(Errand *errand, const Situation *me, Eyes *eyes, bool failed) {
    if (!me->on_beat && errand->kind != ERRAND_NONE) {
        return;
    }
    if (place_distance(me->place, errand->rut) > RUT_RADIUS) {
        leave_rut(errand, me);
    }
    if (failed || me->now - errand->rut_since > steps_in(RUT_TIME)) {
        give_up(errand, me);
    } else if (feels_like_resting(errand, me)) {
        begin(errand, ERRAND_BREAK, me->place, SPOT_RADIUS);
        errand->until = situation_later(me, 0.3, 0.9);
    } else if (errand->kind != ERRAND_BREAK || me->now >= errand->until) {
        choose(errand, me, eyes);
    }
}
