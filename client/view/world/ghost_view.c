#include "client/view/world/ghost_view.h"

#include "client/view/entities/item_renderer.h"
#include "client/view/world/tee_views.h"

GhostView ghost_view_make(const EntityArt *entity_art, const Profile *profile, uint32_t seed) {
    const TeeLook look = tee_look_from_profile(profile);
    GhostView ghost_view = {.skin = skin_resolve(entity_art, &look, TEAM_NONE)};
    tee_animator_init(&ghost_view.animator, seed);
    return ghost_view;
}

void ghost_view_update(GhostView *ghost_view, const GhostTee *tee, float dt) {
    TeeAnimator *animator = &ghost_view->animator;
    animator->started &= tee->life == ghost_view->tee.life;
    const bool fired = animator->started && tee->shots == (uint8_t)(ghost_view->tee.shots + 1);
    const TeeMotion motion = {.position = vec2_of(tee->position),
                              .velocity = vec2_of(tee->velocity),
                              .aim = (float)tee->aim,
                              .weapon = tee->weapon,
                              .grounded = tee->grounded,
                              .hooking = tee->hook == HOOK_ON_WALL || tee->hook == HOOK_ON_TEE,
                              .air_jump_spent = tee->air_jump_spent,
                              .live_frozen = tee->live_frozen,
                              .jetpack_fires = tee->jetpack_fires};
    tee_animator_set_auras(animator, (Auras){.state = tee->frozen ? AURA_FROZEN : AURA_NONE});
    tee_animator_update(animator, &motion, dt);
    if (fired) {
        tee_animator_trigger(animator, TRIGGER_FIRED);
    }
    ghost_view->tee = *tee;
}

void ghost_view_draw(const GhostView *ghost_view, const RenderAssets *art, const Camera *camera,
                     float opacity) {
    TeeAnimator animator = ghost_view->animator;
    animator.fade = 1 - opacity;
    if (ghost_view->tee.hook != HOOK_IDLE) {
        hook_draw_tinted(art->entity_art, camera, animator.motion.position,
                         vec2_of(ghost_view->tee.hook_tip), colour_fade(COLOUR_WHITE, opacity));
    }
    tee_draw_player(art->entity_art, camera, &ghost_view->skin, &animator);
}
