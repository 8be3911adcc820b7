// How loud a noise is to the players at this machine, and on which side.
#pragma once

#include "audio/sound.h"
#include "session/model.h"

// Where the local players listen from: the middles of their views.
typedef struct {
    Place items[MAX_SEATS];
    int32_t count;
} Ears;

typedef enum {
    REACH_STAGE,      // the same all over it
    REACH_FROM_PLACE, // fainter with distance, and to one side
    REACH_FROM_TEE,   // likewise, except to the tee's own player, however far their camera leads
} Reach;

// Something audible on a stage.
typedef struct {
    Sound sound;
    StageId stage;
    PlayerId source; // may be NOBODY
    Reach reach;
    Place at; // unless it reaches the whole stage
    float semitones;
} Noise;

// Those of one frame.
typedef LIST(Noise) Noises;

// Drops the noise if its source is already making that sound there: five pellets are one hit.
void noises_add(Noises *noises, Noise noise);

// A noise that a tee makes where it is drawn. `tee` may be NULL, which adds nothing.
void noises_add_at_tee(Noises *noises, const SeenTee *tee, Sound sound, float semitones);

// The noise as the nearest ear hears it, since all seats share one pair of speakers.
// The gain is 0 if it is too far, or no seat is on its stage.
Cue hearing_cue(const Model *model, const Ears *ears, const Noise *noise);
