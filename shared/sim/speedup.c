#include "shared/sim/speedup.h"

#include "shared/sim/abilities.h"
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

static Vec velocity_after(const Mark *speedup, Vec velocity) {
    const Angle angle = angle_from_degrees(speedup->degrees);
    return speedup->style == SPEEDUP_SET
               ? vec_from_angle(angle, speed_per_step(speedup->limit))
               : vec_add(velocity, vec_from_angle(angle, gain_of(speedup, velocity)));
}

void speedup_apply(const TeeStep *context, bool after_hook) {
    Tee *tee = context->tee;
    const Map *map = context->step->map;
    const Mark *mark = context->race && marks_have(&map->marks, MARK_SPEEDUP)
                           ? mark_span_find(terrain_marks_at(map, tee->position), MARK_SPEEDUP)
                           : NULL;
    if (mark != NULL && (mark->style != SPEEDUP_PUSH) == after_hook) {
        tee->velocity = velocity_after(mark, tee->velocity);
    }
}

// A spring is a speed-up that reaches its limit at once. A slanted one takes all other speed too,
// so that it always throws along the same arc.
void spring_launch(const TeeStep *context, const Mark *spring, bool is_entering) {
    const Mark speedup = {.degrees = spring->degrees,
                          .limit = spring->speed,
                          .accel = 2 * MAX_SPEEDUP_LIMIT * STEPS_PER_SECOND,
                          .style = spring->degrees % 90 == 0 ? SPEEDUP_PUSH : SPEEDUP_SET};
    Tee *tee = context->tee;
    tee->velocity = velocity_after(&speedup, tee->velocity);
    tee_set_air_jumps_used(tee, 0);
    Vec *through_portal = &context->step->requests->tees[context->id].velocity;
    *through_portal = velocity_after(&speedup, *through_portal);
    if (is_entering) {
        tee_step_emit(context,
                      (Event){.kind = EVENT_SPRING,
                              .at = terrain_cell_centre(context->step->map, spring->cell)});
    }
}
