#include "shared/units/tee_blend.h"

static Vec2d blend_points(Vec from, Vec to, double fraction) {
    return vec2d_lerp(vec2d_from_position(from), vec2d_from_position(to), fraction);
}

static Vec2d blend_position(const Tee *old, const Tee *next, double fraction) {
    const bool moved_there = old->state == TEE_ALIVE && old->life == next->life;
    return blend_points(old->position, next->position, moved_there ? fraction : 1);
}

// A hook that was fired in this step starts at the tee.
static Vec2d blend_hook_tip(const Tee *old, const Tee *next, double fraction) {
    const bool was_flying = old->hook.state == HOOK_FLYING;
    return blend_points(was_flying ? old->hook.tip : old->position, next->hook.tip,
                        was_flying || next->hook.state == HOOK_FLYING ? fraction : 1);
}

TeeBlend tee_blend(const State *old, const State *next, PlayerId id, double fraction) {
    const Tee *before = &old->tees[id];
    const Tee *after = &next->tees[id];
    const PlayerId target = after->hook.target;
    return (TeeBlend){
        .position = blend_position(before, after, fraction),
        .hook_tip = after->hook.state == HOOK_ON_TEE
                        ? blend_position(&old->tees[target], &next->tees[target], fraction)
                        : blend_hook_tip(before, after, fraction),
        .aim = radians_lerp(angle_to_radians(before->input.aim), angle_to_radians(after->input.aim),
                            fraction),
    };
}
