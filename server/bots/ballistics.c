#include "server/bots/ballistics.h"

#include "shared/sim/inventory.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { REFINEMENTS = 3, ARC_PIECES = 5 };

static Vec2d stop_at_wall(const BotContext *bot, Vec2d from, Vec2d to) {
    return vec2d_from_position(
        terrain_raycast(bot->grid->map, vec_from_units(from.x, from.y), vec_from_units(to.x, to.y))
            .end);
}

Vec2d ballistics_predict(const BotContext *bot, const Sighting *sighting, double steps) {
    const double fall = sighting->falling ? fixed_to_units(bot->rules->gravity) : 0;
    const Vec2d free = ballistic_position(sighting->place, sighting->velocity, fall, steps);
    // One axis at a time, so that a tee which lands runs on along the floor.
    const Vec2d level = stop_at_wall(bot, sighting->place, (Vec2d){free.x, sighting->place.y});
    const double body = fixed_to_units(TEE_SHAPE.after);
    const Vec2d feet = stop_at_wall(bot, level, (Vec2d){level.x, free.y + body});
    return (Vec2d){feet.x, fmax(feet.y - body, fmin(level.y, feet.y))};
}

static double straight_reach(const Rules *rules, Weapon weapon) {
    return fixed_to_units(weapon_is_beam(weapon)   ? rules->beam_reach
                          : weapon == WEAPON_NINJA ? rules->ninja_dash_length
                                                   : rules->muzzle + rules->hammer_radius);
}

// Solves |offset - fall t²/2| = speed t for the lesser t.
static FiringSolution solve_arc(const BotContext *bot, const WeaponRules *weapon, Vec2d intercept) {
    const Vec2d off = vec2d_sub(intercept, bot->place);
    const double speed = fixed_to_units(weapon->speed);
    const double fall = fixed_to_units(weapon->fall);
    const double squared = off.x * off.x + off.y * off.y;
    const double lift = speed * speed + fall * off.y;
    const double spare = lift * lift - fall * fall * squared;
    if (spare < 0 || lift <= 0) {
        return (FiringSolution){.angle = atan2(off.y, off.x), .intercept = intercept};
    }
    const double time = sqrt(2 * squared / (lift + sqrt(spare)));
    const double flight = time - fixed_to_units(bot->rules->muzzle) / speed;
    return (FiringSolution){.in_range = time <= weapon->life,
                            .angle = atan2(off.y - fall * time * time / 2, off.x),
                            .flight = CLAMP(flight, 0, weapon->life),
                            .intercept = intercept};
}

FiringSolution ballistics_solve(const BotContext *bot, Weapon weapon, const Sighting *sighting) {
    const WeaponRules *rules = &bot->rules->weapons[weapon];
    const double age = bot->skill->reaction;
    if (rules->speed == 0) {
        const Vec2d intercept = ballistics_predict(bot, sighting, age * bot->skill->lead);
        const Vec2d off = vec2d_sub(intercept, bot->place);
        return (FiringSolution){.in_range =
                                    hypot(off.x, off.y) < straight_reach(bot->rules, weapon),
                                .angle = atan2(off.y, off.x),
                                .intercept = intercept};
    }
    FiringSolution solution = {0};
    for (int32_t i = 0; i < REFINEMENTS; i++) {
        const double ahead = (age + solution.flight) * bot->skill->lead;
        solution = solve_arc(bot, rules, ballistics_predict(bot, sighting, ahead));
    }
    return solution;
}

bool ballistics_is_clear(const BotContext *bot, Weapon weapon, const FiringSolution *solution) {
    const WeaponRules *rules = &bot->rules->weapons[weapon];
    if (rules->speed == 0) {
        return nav_grid_is_clear(bot->grid, bot->place, solution->intercept);
    }
    const Vec2d way = {cos(solution->angle), sin(solution->angle)};
    const Vec2d muzzle =
        vec2d_add(bot->place, vec2d_scale(way, fixed_to_units(bot->rules->muzzle)));
    const double near_enough = fixed_to_units(weapon_explodes(weapon) ? bot->rules->blast_radius / 2
                                                                      : bot->rules->shot_radius);
    Vec2d from = bot->place;
    for (int32_t i = 1; i <= ARC_PIECES; i++) {
        const Vec2d to =
            ballistic_position(muzzle, vec2d_scale(way, fixed_to_units(rules->speed)),
                               fixed_to_units(rules->fall), solution->flight * i / ARC_PIECES);
        if (!nav_grid_is_clear(bot->grid, from, to)) {
            return vec2d_distance(stop_at_wall(bot, from, to), solution->intercept) < near_enough;
        }
        from = to;
    }
    return true;
}
