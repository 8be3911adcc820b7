#include "client/mods/mod_effects.h"

#include "client/view/entities/effect_instance.h"

#define CULL_MARGIN 400.0F // units, as for the game's own particles

static int32_t sprite_count(const Emitter *emitter) {
    return round_to_int(emitter->count) * (1 + emitter->mirrored) * (1 + emitter->outlined);
}

static int32_t particle_count(const Effect *effect) {
    int32_t count = 0;
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        count += sprite_count(&effect->emitters[i]);
    }
    return count;
}

// In square units, with every particle at its largest.
static float largest_area(const Effect *effect) {
    float area = 0;
    for (int32_t i = 0; i < effect->emitter_count; i++) {
        const Emitter *emitter = &effect->emitters[i];
        float scale = emitter->envelope.count > 0 ? 0 : 1;
        for (int32_t key = 0; key < emitter->envelope.count; key++) {
            scale = fmaxf(scale, emitter->envelope.keys[key].scale);
        }
        const float side = emitter->size.high * scale;
        area += (float)sprite_count(emitter) * side * side;
    }
    return area;
}

bool mod_effects_play(ModEffects *effects, LiveEffect effect) {
    const int32_t particles = effects->particles + particle_count(effect.effect);
    if (effects->count == MOD_MAX_LIVE_EFFECTS || particles > MOD_MAX_PARTICLES) {
        return false;
    }
    effect.seed = effects->started++;
    effects->items[effects->count++] = effect;
    effects->particles = particles;
    return true;
}

void mod_effects_update(ModEffects *effects, Seconds now) {
    int32_t kept = 0;
    for (const LiveEffect *live = effects->items; live < effects->items + effects->count; live++) {
        if (now - live->started < (double)live->effect->duration) {
            effects->items[kept++] = *live;
        } else {
            effects->particles -= particle_count(live->effect);
        }
    }
    effects->count = kept;
}

typedef struct {
    const EntityArt *art;
    EffectInstance instance;
} EffectDraw;

static void draw_effect(Canvas *canvas, const void *argument) {
    (void)canvas; // the art has its own reference to it
    const EffectDraw *draw = argument;
    entity_art_limit_scale(draw->art, MOD_MAX_SPRITE_SCALE);
    effect_instance_draw(draw->art, &draw->instance, EFFECT_LAYER_BEHIND);
    effect_instance_draw(draw->art, &draw->instance, EFFECT_LAYER_IN_FRONT);
    entity_art_limit_scale(draw->art, 0);
}

bool mod_effects_draw(const ModEffects *effects, const EntityArt *art, const ModView *view,
                      StageId stage, Seconds now, float *screens) {
    const Rect visible = camera_visible_world(&view->camera);
    bool all_fit = true;
    for (const LiveEffect *live = effects->items; live < effects->items + effects->count; live++) {
        if (live->stage != stage ||
            !rect_contains(rect_grow(visible, CULL_MARGIN), live->position)) {
            continue;
        }
        const float covered = largest_area(live->effect) / (visible.width * visible.height);
        if (*screens + covered > MOD_MAX_PARTICLE_SCREENS) {
            all_fit = false;
            continue;
        }
        *screens += covered;
        const EffectDraw draw = {art,
                                 {live->effect, camera_transform(&view->camera, live->position),
                                  (float)(now - live->started), .seed = live->seed,
                                  .colour = live->colour, .opacity = 1}};
        draw_list_add(&view->layers->foreground,
                      (DrawCommand){DRAW_CALLBACK, .callback = draw_effect}, &draw, sizeof draw);
    }
    return all_fit;
}
