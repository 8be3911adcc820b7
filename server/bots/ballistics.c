#include "bots/ballistics.h"

#include "sim/arms.h"
#include "sim/terrain.h"

#include <math.h>

enum { REFINEMENTS = 3, ARC_PIECES = 5 };

static Place stop_at_wall(const Situation *me, Place from, Place to) {
    return place_of(
        terrain_trace(me->chart->map, vec_from_units(from.x, from.y), vec_from_units(to.x, to.y))
            .end);
}

Place ballistics_foresee(const Situation *me, const Sighting *sighting, double steps) {
    const double fall = sighting->falling ? units_of(me->rules->gravity) : 0;
    const Place free = place_thrown(sighting->place, sighting->velocity, fall, steps);
    // One axis at a time, so that a tee which lands runs on along the floor.
    const Place level = stop_at_wall(me, sighting->place, (Place){free.x, sighting->place.y});
    const double body = units_of(TEE_SHAPE.after);
    const Place soles = stop_at_wall(me, level, (Place){level.x, free.y + body});
    return (Place){soles.x, fmax(soles.y - body, fmin(level.y, soles.y))};
}

static double straight_reach(const Rules *rules, Weapon weapon) {
    return units_of(weapon_is_beam(weapon)   ? rules->beam_reach
                    : weapon == WEAPON_NINJA ? rules->ninja_dash_length
                                             : rules->muzzle + rules->hammer_radius);
}

// Solves |offset - fall t²/2| = speed t for the lesser t.
static Solution throw_at(const Situation *me, const WeaponRules *weapon, Place meeting) {
    const Place off = place_sub(meeting, me->place);
    const double speed = units_of(weapon->speed);
    const double fall = units_of(weapon->fall);
    const double squared = off.x * off.x + off.y * off.y;
    const double lift = speed * speed + fall * off.y;
    const double spare = lift * lift - fall * fall * squared;
    if (spare < 0 || lift <= 0) {
        return (Solution){.angle = atan2(off.y, off.x), .meeting = meeting};
    }
    const double time = sqrt(2 * squared / (lift + sqrt(spare)));
    const double flight = time - units_of(me->rules->muzzle) / speed;
    return (Solution){.in_range = time <= weapon->life,
                      .angle = atan2(off.y - fall * time * time / 2, off.x),
                      .flight = CLAMP(flight, 0, weapon->life),
                      .meeting = meeting};
}

Solution ballistics_solve(const Situation *me, Weapon weapon, const Sighting *sighting) {
    const WeaponRules *rules = &me->rules->weapons[weapon];
    const double age = me->talent->reaction;
    if (rules->speed == 0) {
        const Place meeting = ballistics_foresee(me, sighting, age * me->talent->lead);
        const Place off = place_sub(meeting, me->place);
        return (Solution){.in_range = hypot(off.x, off.y) < straight_reach(me->rules, weapon),
                          .angle = atan2(off.y, off.x),
                          .meeting = meeting};
    }
    Solution solution = {0};
    for (int32_t i = 0; i < REFINEMENTS; i++) {
        const double ahead = (age + solution.flight) * me->talent->lead;
        solution = throw_at(me, rules, ballistics_foresee(me, sighting, ahead));
    }
    return solution;
}

bool ballistics_is_clear(const Situation *me, Weapon weapon, const Solution *solution) {
    const WeaponRules *rules = &me->rules->weapons[weapon];
    if (rules->speed == 0) {
        return chart_is_clear(me->chart, me->place, solution->meeting);
    }
    const Place way = {cos(solution->angle), sin(solution->angle)};
    const Place muzzle = place_add(me->place, place_scale(way, units_of(me->rules->muzzle)));
    const double near_enough =
        units_of(weapon_explodes(weapon) ? me->rules->blast_radius / 2 : me->rules->shot_radius);
    Place from = me->place;
    for (int32_t i = 1; i <= ARC_PIECES; i++) {
        const Place to = place_thrown(muzzle, place_scale(way, units_of(rules->speed)),
                                      units_of(rules->fall), solution->flight * i / ARC_PIECES);
        if (!chart_is_clear(me->chart, from, to)) {
            return place_distance(stop_at_wall(me, from, to), solution->meeting) < near_enough;
        }
        from = to;
    }
    return true;
}
