#include "server/bots/ballistics.h"

#include "shared/sim/inventory.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { REFINEMENTS = 3, ARC_PIECES = 5 };

static Vec2d stop_at_wall(const BotContext *me, Vec2d from, Vec2d to) {
    return vec2d_from_position(
        terrain_raycast(me->grid->map, vec_from_units(from.x, from.y), vec_from_units(to.x, to.y))
            .end);
}

Vec2d ballistics_predict(const BotContext *me, const Sighting *sighting, double steps) {
    const double fall = sighting->falling ? fixed_to_units(me->rules->gravity) : 0;
    const Vec2d free = ballistic_position(sighting->place, sighting->velocity, fall, steps);
    // One axis at a time, so that a tee which lands runs on along the floor.
    const Vec2d level = stop_at_wall(me, sighting->place, (Vec2d){free.x, sighting->place.y});
    const double body = fixed_to_units(TEE_SHAPE.after);
    const Vec2d soles = stop_at_wall(me, level, (Vec2d){level.x, free.y + body});
    return (Vec2d){soles.x, fmax(soles.y - body, fmin(level.y, soles.y))};
}

static double straight_reach(const Rules *rules, Weapon weapon) {
    return fixed_to_units(weapon_is_beam(weapon)   ? rules->beam_reach
                          : weapon == WEAPON_NINJA ? rules->ninja_dash_length
                                                   : rules->muzzle + rules->hammer_radius);
}

// Solves |offset - fall t²/2| = speed t for the lesser t.
static FiringSolution throw_at(const BotContext *me, const WeaponRules *weapon, Vec2d meeting) {
    const Vec2d off = vec2d_sub(meeting, me->place);
    const double speed = fixed_to_units(weapon->speed);
    const double fall = fixed_to_units(weapon->fall);
    const double squared = off.x * off.x + off.y * off.y;
    const double lift = speed * speed + fall * off.y;
    const double spare = lift * lift - fall * fall * squared;
    if (spare < 0 || lift <= 0) {
        return (FiringSolution){.angle = atan2(off.y, off.x), .intercept = meeting};
    }
    const double time = sqrt(2 * squared / (lift + sqrt(spare)));
    const double flight = time - fixed_to_units(me->rules->muzzle) / speed;
    return (FiringSolution){.in_range = time <= weapon->life,
                            .angle = atan2(off.y - fall * time * time / 2, off.x),
                            .flight = CLAMP(flight, 0, weapon->life),
                            .intercept = meeting};
}

FiringSolution ballistics_solve(const BotContext *me, Weapon weapon, const Sighting *sighting) {
    const WeaponRules *rules = &me->rules->weapons[weapon];
    const double age = me->skill->reaction;
    if (rules->speed == 0) {
        const Vec2d meeting = ballistics_predict(me, sighting, age * me->skill->lead);
        const Vec2d off = vec2d_sub(meeting, me->place);
        return (FiringSolution){.in_range = hypot(off.x, off.y) < straight_reach(me->rules, weapon),
                                .angle = atan2(off.y, off.x),
                                .intercept = meeting};
    }
    FiringSolution solution = {0};
    for (int32_t i = 0; i < REFINEMENTS; i++) {
        const double ahead = (age + solution.flight) * me->skill->lead;
        solution = throw_at(me, rules, ballistics_predict(me, sighting, ahead));
    }
    return solution;
}

bool ballistics_is_clear(const BotContext *me, Weapon weapon, const FiringSolution *solution) {
    const WeaponRules *rules = &me->rules->weapons[weapon];
    if (rules->speed == 0) {
        return nav_grid_is_clear(me->grid, me->place, solution->intercept);
    }
    const Vec2d way = {cos(solution->angle), sin(solution->angle)};
    const Vec2d muzzle = vec2d_add(me->place, vec2d_scale(way, fixed_to_units(me->rules->muzzle)));
    const double near_enough = fixed_to_units(weapon_explodes(weapon) ? me->rules->blast_radius / 2
                                                                      : me->rules->shot_radius);
    Vec2d from = me->place;
    for (int32_t i = 1; i <= ARC_PIECES; i++) {
        const Vec2d to =
            ballistic_position(muzzle, vec2d_scale(way, fixed_to_units(rules->speed)),
                               fixed_to_units(rules->fall), solution->flight * i / ARC_PIECES);
        if (!nav_grid_is_clear(me->grid, from, to)) {
            return vec2d_distance(stop_at_wall(me, from, to), solution->intercept) < near_enough;
        }
        from = to;
    }
    return true;
}
