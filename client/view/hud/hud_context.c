#include "client/view/hud/hud_context.h"

#define LOW_HEALTH 0.3F  // as a fraction of full health
#define PULSE_PERIOD 0.9 // seconds

bool hud_is_own_player(const HudContext *hud, PlayerId id) {
    return hud->is_shared ? id != NOBODY && model_seat_of(hud->seat_context->model, id) != NO_SEAT
                          : id == hud->seat_context->self;
}

const Tee *hud_own_tee(const HudContext *hud) {
    const VisibleTee *tee = hud->seat_context->tee;
    // A demo recorded by a client has health and ammo only for that client's tee.
    if (tee != NULL && tee->core.health == 0 && hud->seat_context->model->recorded) {
        return NULL;
    }
    return tee != NULL && tee->core.state == TEE_ALIVE && !hud->camera_controller->spectating
               ? &tee->core
               : NULL;
}

float hud_low_health_pulse(const HudContext *hud) {
    const Tee *tee = hud_own_tee(hud);
    if (tee == NULL || phase_halts_play(hud->seat_context->stage->phase) ||
        (float)tee->health >
            LOW_HEALTH * (float)rules_for(hud->seat_context->model->rules, hud->seat_context->self)
                             ->max_health) {
        return 0;
    }
    if (!hud->frame->prefs->access.flashes) {
        return 0.5F;
    }
    return lerp(1, 0.3F, sqrtf((float)(fmod(hud->time, PULSE_PERIOD) / PULSE_PERIOD)));
}

Vec2 hud_from_world(const HudContext *hud, Vec2 position) {
    return painter_from_pixel(hud->painter, camera_world_to_pixel(hud->camera, position));
}

bool hud_blinks(const HudContext *hud) {
    return !hud->frame->prefs->access.flashes || fmod(hud->time, 0.8) < 0.4;
}
