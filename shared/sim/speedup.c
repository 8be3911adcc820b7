#include "shared/sim/speedup.h"

#include "shared/sim/terrain.h"

static Fixed speed_along(Vec velocity, Angle angle) {
    return (Fixed)(vec_dot(velocity, vec_from_angle(angle, RATIO_ONE)) / RATIO_ONE);
}

// DDNet turns one of the two upside down if just one points left, and its maps rely on that.
static Fixed speed_along_as_ddnet(Vec velocity, const Mark *mark) {
    const bool points_left = mark->degrees >= 90 && mark->degrees < 270;
    velocity.y = points_left != (velocity.x < 0) ? -velocity.y : velocity.y;
    return speed_along(velocity, angle_from_degrees(mark->degrees));
}

static Fixed gain_of(const Mark *mark, Vec velocity) {
    const Fixed push = accel_per_step(mark->accel);
    const Fixed limit = speed_per_step(mark->limit);
    const Fixed missing = limit - speed_along(velocity, angle_from_degrees(mark->degrees));
    if (mark->limit == 0) {
        return push;
    }
    if (mark->style == SPEEDUP_STEADY) {
        const Fixed off = limit - speed_along_as_ddnet(velocity, mark);
        return CLAMP(off, -push, push);
    }
    return mark->style == SPEEDUP_CAP ? MIN(missing, push) : CLAMP(missing, 0, push);
}

void speedup_apply(const TeeStep *context, bool after_hook) {
    Tee *tee = context->tee;
    const Map *map = context->step->map;
    const Mark *mark = context->race && marks_have(&map->marks, MARK_SPEEDUP)
                           ? mark_span_find(terrain_marks_at(map, tee->position), MARK_SPEEDUP)
                           : NULL;
    if (mark == NULL || (mark->style != SPEEDUP_PUSH) != after_hook) {
        return;
    }
    const Angle angle = angle_from_degrees(mark->degrees);
    tee->velocity =
        mark->style == SPEEDUP_SET
            ? vec_from_angle(angle, speed_per_step(mark->limit))
            : vec_add(tee->velocity, vec_from_angle(angle, gain_of(mark, tee->velocity)));
}
