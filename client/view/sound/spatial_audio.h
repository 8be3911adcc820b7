// How loud a noise is to the players at this machine, and on which side.
#pragma once

#include "client/model/world/model.h"
#include "client/platform/audio/sound.h"

// Where the local players listen from: the middles of their views.
typedef struct {
    Vec2d items[MAX_SEATS];
    int32_t count;
} ListenerPositions;

typedef enum {
    ATTENUATION_NONE,       // the same all over it
    ATTENUATION_FROM_POINT, // fainter with distance, and to one side
    ATTENUATION_FROM_TEE,   // likewise, except to the tee's own player, however far their camera
                            // leads
} Attenuation;

// Something audible on a stage.
typedef struct {
    Sound sound;
    StageId stage;
    PlayerId player; // may be NOBODY
    Attenuation attenuation;
    Vec2d position; // unless it reaches the whole stage
    float semitones;
} SoundSource;

// Those of one frame.
typedef LIST(SoundSource) SoundSources;

// Drops the noise if its source is already making that sound there: five pellets are one hit.
void sound_sources_add(SoundSources *sources, SoundSource source);

// A noise that a tee makes where it is drawn. `tee` may be NULL, which adds nothing.
void sound_sources_add_at_tee(SoundSources *sources, const VisibleTee *tee, Sound sound,
                              float semitones);

// The noise as the nearest ear hears it, since all seats share one pair of speakers.
// The gain is 0 if it is too far, or no seat is on its stage.
SoundCue spatial_audio_cue(const Model *model, const ListenerPositions *listeners,
                           const SoundSource *source);
