#include "view/phantom.h"

#include "figures/items.h"
#include "view/cast.h"

Phantom phantom_of(const Figures *figures, const Profile *profile, uint32_t seed) {
    const TeeLook look = look_of_profile(profile, figures);
    Phantom phantom = {.skin = skin_resolve(figures, &look, TEAM_NONE)};
    tee_animator_init(&phantom.animator, seed);
    return phantom;
}

void phantom_update(Phantom *phantom, const GhostTee *tee, float dt) {
    TeeAnimator *animator = &phantom->animator;
    animator->started &= tee->life == phantom->tee.life;
    const bool fired = animator->started && tee->shots == (uint8_t)(phantom->tee.shots + 1);
    const TeeMotion motion = {.position = vec2_of(tee->position),
                              .velocity = vec2_of(tee->velocity),
                              .aim = (float)tee->aim,
                              .weapon = tee->weapon,
                              .grounded = tee->grounded,
                              .hooking = tee->hook == HOOK_ON_WALL || tee->hook == HOOK_ON_TEE,
                              .air_jump_spent = tee->air_jump_spent};
    tee_animator_wear(animator, (Auras){.state = tee->frozen ? AURA_FROZEN : AURA_NONE});
    tee_animator_update(animator, &motion, dt);
    if (fired) {
        tee_animator_poke(animator, POKE_FIRED);
    }
    phantom->tee = *tee;
}

void phantom_draw(const Phantom *phantom, const Art *art, const Camera *camera, float opacity) {
    TeeAnimator animator = phantom->animator;
    animator.fade = 1 - opacity;
    if (phantom->tee.hook != HOOK_IDLE) {
        hook_draw_faded(art->figures, camera, animator.motion.position,
                        vec2_of(phantom->tee.hook_tip), opacity);
    }
    tee_draw_weapon(art->figures, camera, &phantom->skin, &animator);
    tee_draw(art->figures, camera, &phantom->skin, &animator);
}
