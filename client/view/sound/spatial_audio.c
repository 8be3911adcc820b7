#include "client/view/sound/spatial_audio.h"

#include <math.h>

// In world units. A view is about 1400 wide.
#define NEAR_DISTANCE 200.0 // nothing nearer is any quieter
#define FAR_DISTANCE 1600.0 // nothing further is heard
#define OWN_DISTANCE 500.0  // a local tee that is further is not the one that the camera follows
#define PAN_DISTANCE 700.0  // to the side, at which a sound is panned the most
#define WIDEST_PAN 0.85     // one ear alone is tiring on headphones

void sound_sources_add(SoundSources *sources, SoundSource source) {
    for (int32_t i = 0; i < sources->count; i++) {
        const SoundSource *other = &sources->items[i];
        if (other->sound == source.sound && other->player == source.player &&
            other->stage == source.stage &&
            vec2d_distance(other->position, source.position) < NEAR_DISTANCE) {
            return;
        }
    }
    *LIST_ADD(*sources) = source;
}

void sound_sources_add_at_tee(SoundSources *sources, const VisibleTee *tee, Sound sound,
                              float semitones) {
    if (tee != NULL) {
        sound_sources_add(sources, (SoundSource){.sound = sound,
                                                 .stage = tee->player.stage,
                                                 .player = tee->id,
                                                 .attenuation = ATTENUATION_FROM_TEE,
                                                 .position = tee->position,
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

static void hear_if_louder(SoundCue *cue, Vec2d offset) {
    const float gain = gain_at(hypot(offset.x, offset.y));
    if (gain > cue->gain) {
        cue->gain = gain;
        cue->pan = (float)(WIDEST_PAN * CLAMP(offset.x / PAN_DISTANCE, -1, 1));
    }
}

SoundCue spatial_audio_cue_at(const ListenerPositions *listeners, Vec2d position) {
    SoundCue cue = {.group = VOLUME_GROUP_EFFECTS};
    for (int32_t i = 0; i < listeners->count; i++) {
        hear_if_louder(&cue, vec2d_sub(position, listeners->items[i]));
    }
    return cue;
}

static Vec2d offset_from(Vec2d listener, const Model *model, const SoundSource *source) {
    const bool own = source->attenuation == ATTENUATION_FROM_TEE &&
                     model_seat_of(model, source->player) != NO_SEAT &&
                     vec2d_distance(source->position, listener) < OWN_DISTANCE;
    return own || source->attenuation == ATTENUATION_NONE ? (Vec2d){0, 0}
                                                          : vec2d_sub(source->position, listener);
}

SoundCue spatial_audio_cue(const Model *model, const ListenerPositions *listeners,
                           const SoundSource *source) {
    SoundCue cue = {.sound = (int32_t)source->sound,
                    .group = VOLUME_GROUP_EFFECTS,
                    .semitones = source->semitones};
    if (!anyone_is_on(model, source->stage)) {
        return cue;
    }
    for (int32_t i = 0; i < listeners->count; i++) {
        hear_if_louder(&cue, offset_from(listeners->items[i], model, source));
    }
    return cue;
}
