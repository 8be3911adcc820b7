#include "client/view/entities/tee_animator.h"

#include "shared/base/hash.h"

#define LONG_AGO 1000.0F   // seconds
#define CLOCK_WRAP 3600.0F // seconds, which keeps a float precise
#define WALK_STRIDE 100.0F // units per cycle
#define RUN_STRIDE 150.0F
#define WALK_SPEED 15.0F // units per second, above which each stance begins
#define RUN_SPEED 330.0F
#define LANDING_SPEED 150.0F
#define HARD_LANDING_SPEED 900.0F
#define SKID_BRAKING 2000.0F // units per second squared
#define MAX_LEAN (11 * DEGREE)

void tee_animator_init(TeeAnimator *animator, uint32_t seed) {
    Random random = {.seed = seed};
    *animator = (TeeAnimator){.clock = (float)random_real(&random, 0, 60),
                              .stances = {[CLIP_IDLE] = 1},
                              .eye_direction = {1, 0},
                              .since_switch = LONG_AGO};
    for (AnimationTrigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
        animator->since_trigger[trigger] = LONG_AGO;
    }
}

static void start_squash(TeeAnimator *animator, float squash) {
    animator->squash = squash;
    animator->since_squash = 0;
}

static Clip stance_of(const TeeMotion *motion) {
    if (!motion->grounded) {
        return motion->hooking ? CLIP_HOOK : CLIP_JUMP;
    }
    const float speed = fabsf(motion->velocity.x);
    return speed > RUN_SPEED ? CLIP_RUN : speed > WALK_SPEED ? CLIP_WALK : CLIP_IDLE;
}

static void advance_clocks(TeeAnimator *animator, float dt) {
    animator->clock = fmodf(animator->clock + dt, CLOCK_WRAP);
    for (AnimationTrigger trigger = 0; trigger < TRIGGER_COUNT; trigger++) {
        animator->since_trigger[trigger] += dt;
    }
    animator->since_switch += dt;
    animator->since_squash += dt;
    animator->since_brief += dt;
    animator->face_seconds_left -= dt;
}

// Returns whether a foot came down, which is twice a cycle.
static bool advance_stride(TeeAnimator *animator, float distance) {
    const float before = animator->walk_phase;
    const float after =
        before + distance / lerp(WALK_STRIDE, RUN_STRIDE, animator->stances[CLIP_RUN]);
    animator->walk_phase = fraction(after);
    return floor_to_int(before * 2) != floor_to_int(after * 2);
}

static void ease_pose(TeeAnimator *animator, float dt) {
    const TeeMotion *motion = &animator->motion;
    for (Clip clip = 0; clip < STANCE_COUNT; clip++) {
        animator->stances[clip] =
            ease_toward(animator->stances[clip], clip == stance_of(motion) ? 1 : 0, 22, dt);
    }
    const float relative_speed = CLAMP(motion->velocity.x / 650, -1.0F, 1.0F);
    animator->lean = ease_toward(animator->lean, relative_speed * MAX_LEAN, 14, dt);
    animator->smoothed_velocity =
        vec2_lerp(motion->velocity, animator->smoothed_velocity, expf(-7 * dt));
    const Vec2 aim = vec2_from_angle(motion->aim);
    animator->eye_direction = (Vec2){ease_toward(animator->eye_direction.x, aim.x, 40, dt),
                                     ease_toward(animator->eye_direction.y, aim.y, 40, dt)};
}

GaitEvents tee_animator_update(TeeAnimator *animator, const TeeMotion *motion, float dt) {
    const TeeMotion last = animator->started ? animator->motion : *motion;
    animator->motion = *motion;
    ease_pose(animator, animator->started ? dt : LONG_AGO);
    animator->started = true;
    advance_clocks(animator, dt);
    if (motion->weapon != last.weapon) {
        animator->since_switch = 0;
    }
    if (!motion->grounded) {
        return (GaitEvents){0};
    }
    const float speed = fabsf(motion->velocity.x);
    const GaitEvents gait = {.landed = !last.grounded && last.velocity.y > LANDING_SPEED,
                             .stepped = advance_stride(animator, motion->velocity.x * dt),
                             .skidding = speed > WALK_SPEED * 8 &&
                                         fabsf(last.velocity.x) - speed > SKID_BRAKING * dt};
    if (gait.landed) {
        start_squash(animator, lerp(0.08F, 0.18F, saturate(last.velocity.y / HARD_LANDING_SPEED)));
    }
    return gait;
}

void tee_animator_trigger(TeeAnimator *animator, AnimationTrigger trigger) {
    animator->since_trigger[trigger] = 0;
    if (trigger == TRIGGER_JUMPED || trigger == TRIGGER_AIR_JUMPED) {
        start_squash(animator, -0.15F);
    } else if (trigger == TRIGGER_FIRED) {
        animator->fired = animator->motion.weapon;
    } else if (trigger == TRIGGER_HURT) {
        start_squash(animator, 0.12F);
        tee_animator_show_face(animator, FACE_PAIN, 0.5F);
        tee_animator_play_aura(animator, AURA_DAMAGE);
    } else if (trigger == TRIGGER_SPAWNED) {
        tee_animator_play_aura(animator, AURA_SPAWNING);
    }
}

void tee_animator_set_auras(TeeAnimator *animator, Auras auras) {
    if (animator->started) {
        tee_animator_play_aura(animator, auras_transition(animator->auras, auras));
    }
    animator->auras = auras;
}

void tee_animator_play_aura(TeeAnimator *animator, Aura aura) {
    if (aura_group(aura) == AURAS_BRIEF) {
        animator->brief_aura = aura;
        animator->since_brief = 0;
        animator->brief_count++;
    }
}

void tee_animator_show_face(TeeAnimator *animator, Face face, float seconds) {
    animator->face = face;
    animator->face_seconds_left = seconds;
}
