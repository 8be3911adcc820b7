// The sound of turrets firing. They have no event, so it is taken from their shots.
#pragma once

#include "client/view/sound/spatial_audio.h"

// A zeroed one is ready.
typedef struct {
    uint32_t heard_step; // the game step at which the last shots that were heard were fired
} TurretSounds;

// Once a frame.
void turret_sounds_update(TurretSounds *turret_sounds, const Model *model, SoundSources *sources);
