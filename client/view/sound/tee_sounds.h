// The sounds of the tees themselves: footsteps, landings, skids and voices.
#pragma once

#include "client/view/entities/tee_animator.h"
#include "client/view/sound/spatial_audio.h"
#include "shared/sim/event.h"

typedef struct {
    bool alive; // in the last frame, and in view
    uint8_t life;
    TeeAnimator animator; // the same walk cycle as is drawn, so that footsteps match it
    int32_t damage;       // taken in this frame
    Seconds next_step, next_skid, next_pain;
} TeeSoundState;

// A zeroed one is ready.
typedef struct {
    TeeSoundState items[MAX_PLAYERS];
} TeeSounds;

// Takes hits, deaths and spawns, and ignores any other event.
void tee_sounds_on_event(TeeSounds *tee_sounds, const Model *model, const Event *event,
                         SoundSources *sources);

// Once a frame, after its events. `dt` is the seconds since the last.
void tee_sounds_update(TeeSounds *tee_sounds, const Model *model, Seconds now, float dt,
                       SoundSources *sources);
