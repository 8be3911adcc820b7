#include "figures/animator.h"

#include "base/hash.h"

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
                              .gaze = {1, 0},
                              .since_switch = LONG_AGO};
    for (TeePoke poke = 0; poke < POKE_COUNT; poke++) {
        animator->since[poke] = LONG_AGO;
    }
}

static void bounce(TeeAnimator *animator, float squash) {
    animator->bounce = squash;
    animator->since_bounce = 0;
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
    for (TeePoke poke = 0; poke < POKE_COUNT; poke++) {
        animator->since[poke] += dt;
    }
    animator->since_switch += dt;
    animator->since_bounce += dt;
    animator->since_brief += dt;
    animator->mood_left -= dt;
}

// Returns whether a foot came down, which is twice a cycle.
static bool advance_stride(TeeAnimator *animator, float distance) {
    const float before = animator->stride;
    const float after =
        before + distance / lerp(WALK_STRIDE, RUN_STRIDE, animator->stances[CLIP_RUN]);
    animator->stride = fraction(after);
    return floor_to_int(before * 2) != floor_to_int(after * 2);
}

static void ease_pose(TeeAnimator *animator, float dt) {
    const TeeMotion *motion = &animator->motion;
    for (Clip clip = 0; clip < STANCE_COUNT; clip++) {
        animator->stances[clip] =
            ease_toward(animator->stances[clip], clip == stance_of(motion) ? 1 : 0, 22, dt);
    }
    const float haste = CLAMP(motion->velocity.x / 650, -1.0F, 1.0F);
    animator->lean = ease_toward(animator->lean, haste * MAX_LEAN, 14, dt);
    animator->wake = vec2_lerp(motion->velocity, animator->wake, expf(-7 * dt));
    const Vec2 aim = vec2_from_angle(motion->aim);
    animator->gaze = (Vec2){ease_toward(animator->gaze.x, aim.x, 40, dt),
                            ease_toward(animator->gaze.y, aim.y, 40, dt)};
}

TeeCues tee_animator_update(TeeAnimator *animator, const TeeMotion *motion, float dt) {
    const TeeMotion last = animator->started ? animator->motion : *motion;
    animator->motion = *motion;
    ease_pose(animator, animator->started ? dt : LONG_AGO);
    animator->started = true;
    advance_clocks(animator, dt);
    if (motion->weapon != last.weapon) {
        animator->since_switch = 0;
    }
    if (!motion->grounded) {
        return (TeeCues){0};
    }
    const float speed = fabsf(motion->velocity.x);
    const TeeCues cues = {.landed = !last.grounded && last.velocity.y > LANDING_SPEED,
                          .stepped = advance_stride(animator, motion->velocity.x * dt),
                          .skidding = speed > WALK_SPEED * 8 &&
                                      fabsf(last.velocity.x) - speed > SKID_BRAKING * dt};
    if (cues.landed) {
        bounce(animator, lerp(0.08F, 0.18F, saturate(last.velocity.y / HARD_LANDING_SPEED)));
    }
    return cues;
}

void tee_animator_poke(TeeAnimator *animator, TeePoke poke) {
    animator->since[poke] = 0;
    if (poke == POKE_JUMPED || poke == POKE_AIR_JUMPED) {
        bounce(animator, -0.15F);
    } else if (poke == POKE_FIRED) {
        animator->fired = animator->motion.weapon;
    } else if (poke == POKE_HURT) {
        bounce(animator, 0.12F);
        tee_animator_emote(animator, FACE_PAIN, 0.5F);
        tee_animator_play(animator, AURA_DAMAGE);
    } else if (poke == POKE_SPAWNED) {
        tee_animator_play(animator, AURA_SPAWNING);
    }
}

void tee_animator_wear(TeeAnimator *animator, Auras auras) {
    if (animator->started) {
        tee_animator_play(animator, auras_change(animator->auras, auras));
    }
    animator->auras = auras;
}

void tee_animator_play(TeeAnimator *animator, Aura aura) {
    if (aura_group(aura) == AURAS_BRIEF) {
        animator->brief = aura;
        animator->since_brief = 0;
        animator->brief_count++;
    }
}

void tee_animator_emote(TeeAnimator *animator, Face face, float seconds) {
    animator->mood = face;
    animator->mood_left = seconds;
}
