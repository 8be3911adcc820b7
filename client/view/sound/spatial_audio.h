// Distance attenuation and panning, for the players at this machine.
#pragma once

#include "client/model/world/model.h"
#include "client/view/sound/game_audio.h"

// Where the local players listen from: the middles of their views.
typedef struct {
    Vec2d items[MAX_SEATS];
    int32_t count;
} ListenerPositions;

typedef enum {
    ATTENUATION_NONE,       // the same all over the stage
    ATTENUATION_FROM_POINT, // quieter with distance, and to one side
    ATTENUATION_FROM_TEE,   // likewise, except to the tee's own player, however far their camera
                            // leads
} Attenuation;

// Something audible on a stage.
typedef struct {
    Sound sound;
    StageId stage;
    PlayerId player; // may be NOBODY
    Attenuation attenuation;
    Vec2d position; // unused with ATTENUATION_NONE
    float semitones;
} SoundSource;

// The sources of one frame.
typedef LIST(SoundSource) SoundSources;

// Drops the sound if its player is already making it there, so that five pellets sound as one hit.
void sound_sources_add(SoundSources *sources, SoundSource source);

// A sound that a tee makes where it is drawn. `tee` may be NULL, which adds nothing.
void sound_sources_add_at_tee(SoundSources *sources, const VisibleTee *tee, Sound sound,
                              float semitones);

// The cue for the nearest listener, since all seats share one pair of speakers. The gain is 0 if
// the source is too far, or no seat is on its stage.
SoundCue spatial_audio_cue(const Model *model, const ListenerPositions *listeners,
                           const SoundSource *source);

// Likewise for a point on the listeners' own stage. The caller fills in the sound.
SoundCue spatial_audio_cue_at(const ListenerPositions *listeners, Vec2d position);
