// The particle effects that a client part has started.
#pragma once

#include "client/mods/client_limits.h"
#include "client/mods/mod_view.h"
#include "client/view/entities/effect.h"

typedef struct {
    const Effect *effect;
    StageId stage;
    Vec2 position;
    Colour colour;
    Seconds started;
    uint32_t seed;
} LiveEffect;

// A zeroed one is empty.
typedef struct {
    LiveEffect items[MOD_MAX_LIVE_EFFECTS];
    int32_t count, particles;
    uint32_t started; // how many there have been
} ModEffects;

// False if there are too many, and this one is dropped. It picks the seed.
bool mod_effects_play(ModEffects *effects, LiveEffect effect);

// Once a frame: removes those that are over.
void mod_effects_update(ModEffects *effects, Seconds now);

// Adds them to the view's foreground, and how many times they cover it to `screens`. False if some
// are left out because they cover too much.
bool mod_effects_draw(const ModEffects *effects, const EntityArt *art, const ModView *view,
                      StageId stage, Seconds now, float *screens);
