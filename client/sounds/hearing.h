// How loud a noise is to the players at this machine, and on which side.
#pragma once

#include "audio/sound.h"
#include "session/model.h"

// Where one seat listens from: the middle of its view.
typedef struct {
    int32_t seat;
    Place centre;
} Ear;

// Something audible on a stage.
typedef struct {
    Sound sound;
    StageId stage;
    PlayerId source; // may be NOBODY
    bool placed;     // if not, it is the same all over the stage
    Place at;
    float semitones;
} Noise;

// Those of one frame.
typedef LIST(Noise) Noises;

// Drops the noise if its source is already making that sound there: five pellets are one hit.
void noises_add(Noises *noises, Noise noise);

// A noise that a tee makes where it is drawn. A local player's own are never faint or off-centre,
// however far their camera leads. `tee` may be NULL, which adds nothing.
void noises_add_at_tee(Noises *noises, const SeenTee *tee, Sound sound, float semitones);

// The noise as the nearest ear on its stage hears it, since all seats share one pair of speakers.
// The gain is 0 if none does.
Cue hearing_cue(const Model *model, const Ear *ears, int32_t ear_count, const Noise *noise);
