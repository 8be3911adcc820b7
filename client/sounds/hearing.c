#include "sounds/hearing.h"

#include <math.h>

// In world units. A view is about 1400 wide.
#define NEAR_DISTANCE 200.0 // nothing nearer is any fainter
#define FAR_DISTANCE 1600.0 // nothing further is heard
#define PAN_DISTANCE 700.0  // to the side, at which a noise is panned the most
#define WIDEST_PAN 0.85     // one ear alone is tiring on headphones

void noises_add(Noises *noises, Noise noise) {
    for (int32_t i = 0; i < noises->count; i++) {
        const Noise *other = &noises->items[i];
        if (other->sound == noise.sound && other->source == noise.source &&
            other->stage == noise.stage && place_distance(other->at, noise.at) < NEAR_DISTANCE) {
            return;
        }
    }
    *LIST_ADD(*noises) = noise;
}

void noises_add_at_tee(Noises *noises, const SeenTee *tee, Sound sound, float semitones) {
    if (tee != NULL) {
        noises_add(noises, (Noise){.sound = sound,
                                   .stage = tee->player.stage,
                                   .source = tee->id,
                                   .placed = tee->seat == NO_SEAT,
                                   .at = tee->position,
                                   .semitones = semitones});
    }
}

static float gain_at(double distance) {
    const double nearness = (FAR_DISTANCE - distance) / (FAR_DISTANCE - NEAR_DISTANCE);
    return (float)pow(CLAMP(nearness, 0, 1), 1.5);
}

Cue hearing_cue(const Model *model, const Ear *ears, int32_t ear_count, const Noise *noise) {
    Cue cue = {.sound = noise->sound, .channel = CHANNEL_EFFECTS, .semitones = noise->semitones};
    for (int32_t i = 0; i < ear_count; i++) {
        const PlayerId player = model->seats[ears[i].seat].player;
        if (player == NOBODY || model->now->players[player].stage != noise->stage) {
            continue;
        }
        const Place at = noise->placed ? noise->at : ears[i].centre;
        const float gain = gain_at(place_distance(at, ears[i].centre));
        if (gain > cue.gain) {
            cue.gain = gain;
            cue.pan = (float)(WIDEST_PAN * CLAMP((at.x - ears[i].centre.x) / PAN_DISTANCE, -1, 1));
        }
    }
    return cue;
}
