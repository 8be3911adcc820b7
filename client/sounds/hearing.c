#include "sounds/hearing.h"

#include <math.h>

// In world units. A view is about 1400 wide.
#define NEAR_DISTANCE 200.0 // nothing nearer is any fainter
#define FAR_DISTANCE 1600.0 // nothing further is heard
#define OWN_DISTANCE 500.0  // a local tee that is further is not the one that the camera follows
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
                                   .reach = REACH_FROM_TEE,
                                   .at = tee->position,
                                   .semitones = semitones});
    }
}

static float gain_at(double distance) {
    const double nearness = (FAR_DISTANCE - distance) / (FAR_DISTANCE - NEAR_DISTANCE);
    return (float)pow(CLAMP(nearness, 0, 1), 1.5);
}

static bool anyone_is_on(const Model *model, StageId stage) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId player = model->seats[seat].player;
        if (player != NOBODY && model->now->players[player].stage == stage) {
            return true;
        }
    }
    return false;
}

static Place offset_from(Place ear, const Model *model, const Noise *noise) {
    const bool own = noise->reach == REACH_FROM_TEE &&
                     model_seat_of(model, noise->source) != NO_SEAT &&
                     place_distance(noise->at, ear) < OWN_DISTANCE;
    return own || noise->reach == REACH_STAGE ? (Place){0, 0} : place_sub(noise->at, ear);
}

Cue hearing_cue(const Model *model, const Ears *ears, const Noise *noise) {
    Cue cue = {.sound = noise->sound, .fader = FADER_EFFECTS, .semitones = noise->semitones};
    if (!anyone_is_on(model, noise->stage)) {
        return cue;
    }
    for (int32_t i = 0; i < ears->count; i++) {
        const Place offset = offset_from(ears->items[i], model, noise);
        const float gain = gain_at(hypot(offset.x, offset.y));
        if (gain > cue.gain) {
            cue.gain = gain;
            cue.pan = (float)(WIDEST_PAN * CLAMP(offset.x / PAN_DISTANCE, -1, 1));
        }
    }
    return cue;
}
