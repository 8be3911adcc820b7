#include "client/model/tutorial/lesson_aim.h"

#include "shared/sim/projectile.h"
#include "shared/sim/terrain.h"
#include "shared/sim/weapon_traits.h"

enum { POINT_GAP = 24 * UNIT, ANGLE_STEP = TURN / 360 };

static Fixed reach_of(const Rules *rules, Weapon weapon) {
    switch (weapon) {
    case WEAPON_NONE:
        return rules->hook_reach;
    case WEAPON_HAMMER:
        return rules->muzzle + rules->hammer_radius;
    case WEAPON_NINJA:
        return rules->ninja_dash_length;
    default:
        return rules->beam_reach;
    }
}

static LessonAim straight_aim(const Map *map, Fixed reach, Vec from, Vec target) {
    const Vec way = vec_sub(target, from);
    LessonAim aim = {.angle = vec_angle(way)};
    if (vec_shorter_than(way, reach) && terrain_line_is_clear(map, from, target)) {
        aim.count = CLAMP(vec_length(way) / POINT_GAP, 1, MAX_AIM_POINTS);
        for (int32_t i = 0; i < aim.count; i++) {
            aim.points[i] = vec_add(from, vec_mul_div(way, i + 1, aim.count));
        }
    }
    return aim;
}

// The flight at one angle, if it passes through the middle of the target.
static LessonAim try_flight(const Map *map, const Rules *rules, Projectile shot, Vec target) {
    LessonAim aim = {.angle = shot.angle};
    Vec at = shot.origin;
    for (int32_t age = 2; age <= rules->weapons[shot.weapon].life + 1; age++) {
        const Vec next = projectile_position(rules, &shot, 0, age);
        const Vec nearest = segment_nearest_point(at, next, target);
        const bool hits = vec_shorter_than(vec_sub(nearest, target), rules->shot_radius / 2);
        if (!terrain_line_is_clear(map, at, hits ? nearest : next)) {
            break;
        }
        const Vec last = aim.count > 0 ? aim.points[aim.count - 1] : shot.origin;
        if (aim.count < MAX_AIM_POINTS &&
            (hits || !vec_shorter_than(vec_sub(next, last), POINT_GAP))) {
            aim.points[aim.count++] = hits ? nearest : next;
        }
        if (hits) {
            return aim;
        }
        at = next;
    }
    aim.count = 0;
    return aim;
}

LessonAim lesson_aim(const Map *map, const Rules *rules, LessonId id, Vec from, Vec target) {
    const Weapon weapon = lesson_info(id)->weapon;
    if (weapon == WEAPON_NONE || weapon_attack(weapon) != ATTACK_PROJECTILE) {
        return straight_aim(map, reach_of(rules, weapon), from, target);
    }
    // The lowest arc: from the straight line upward.
    const Angle straight = vec_angle(vec_sub(target, from));
    const int32_t upward = target.x > from.x ? -1 : 1;
    LessonAim aim = {0};
    for (Angle raised = 0; aim.count == 0 && raised < TURN / 4; raised += ANGLE_STEP) {
        const Angle angle = angle_wrap(straight + upward * raised);
        const Vec muzzle = vec_add(from, vec_from_angle(angle, rules->muzzle));
        aim = try_flight(map, rules,
                         (Projectile){.weapon = weapon, .origin = muzzle, .angle = angle}, target);
    }
    return aim;
}
