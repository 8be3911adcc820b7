#include "client/platform/audio/mixer.h"

#include "client/platform/audio/limiter.h"
#include "shared/base/hash.h"
#include "shared/base/memory.h"

enum { MAX_VOICES = 64, BLOCK_FRAMES = LIMITER_FRAMES };

#define LOOP_FADE_SECONDS 0.25F

typedef struct {
    const Pcm *pcm; // NULL if the voice is free
    SoundCue cue;
    double position, speed; // in frames
    float gain;             // a loop's fades toward its cue's
} Voice;

struct Mixer {
    const SoundBank *bank;
    MusicPlayer *music; // may be NULL
    Volumes volumes;
    Voice voices[MAX_VOICES];
    Random random;
    int32_t *last_variants;     // for each sound
    int32_t last_other_variant; // of a cue with its own samples

    Limiter limiter;
    PcmFrame block[BLOCK_FRAMES];
    int32_t block_left; // frames at its end that have not been output yet
};

Mixer *mixer_create(const SoundBank *bank, MusicPlayer *music) {
    Mixer *mixer = NEW(Mixer);
    mixer->bank = bank;
    mixer->music = music;
    mixer->last_variants = NEW_ARRAY(int32_t, sound_bank_list(bank)->count);
    mixer->volumes = FULL_VOLUMES;
    return mixer;
}

void mixer_destroy(Mixer *mixer) {
    free(mixer->last_variants);
    free(mixer);
}

void mixer_set_volumes(Mixer *mixer, Volumes volumes) {
    mixer->volumes = volumes;
}

void mixer_set_music(Mixer *mixer, const MusicCue *cue) {
    music_player_update(mixer->music, cue, &mixer->volumes);
}

// Sounds decay, so the fraction that is left to play approximates how loud one still is.
static float priority(const Voice *voice) {
    return voice->pcm == NULL ? 0
           : voice->cue.loops ? voice->cue.gain
                              : voice->cue.gain * (float)(1 - voice->position / voice->pcm->count);
}

static const Pcm *pick_variant(Mixer *mixer, const SoundCue *cue, const SoundVariants *variants) {
    int32_t *last =
        cue->samples != NULL ? &mixer->last_other_variant : &mixer->last_variants[cue->sound];
    *last = (*last + random_int(&mixer->random, 1, MAX(variants->count - 1, 1))) % variants->count;
    return &variants->items[*last];
}

void mixer_play(Mixer *mixer, SoundCue cue) {
    const SoundVariants *variants =
        cue.samples != NULL ? cue.samples : sound_bank_find(mixer->bank, cue.sound);
    Voice *quietest = mixer->voices;
    for (Voice *voice = mixer->voices; voice < mixer->voices + MAX_VOICES; voice++) {
        if (cue.loops && voice->pcm != NULL && voice->cue.loops &&
            voice->cue.samples == cue.samples) {
            voice->cue.gain = cue.gain;
            return;
        }
        quietest = priority(voice) < priority(quietest) ? voice : quietest;
    }
    if (variants != NULL && cue.gain > priority(quietest)) {
        *quietest = (Voice){.pcm = pick_variant(mixer, &cue, variants),
                            .cue = cue,
                            .speed = (double)semitones_to_ratio(cue.semitones) *
                                     variants->sample_rate / SAMPLE_RATE,
                            .gain = cue.loops ? 0 : cue.gain};
    }
}

void mixer_stop(Mixer *mixer, const SoundVariants *samples) {
    for (Voice *voice = mixer->voices; voice < mixer->voices + MAX_VOICES; voice++) {
        if (voice->cue.samples == samples) {
            *voice = (Voice){0};
        }
    }
}

static float lerp_sample(int16_t from, int16_t to, float t) {
    return (float)from + (float)(to - from) * t;
}

static void mix_voice(const Mixer *mixer, Voice *voice, StereoSample mix[BLOCK_FRAMES]) {
    const SoundCue *cue = &voice->cue;
    const float fade = BLOCK_FRAMES / (LOOP_FADE_SECONDS * SAMPLE_RATE);
    voice->gain = CLAMP(cue->gain, voice->gain - fade, voice->gain + fade);
    const float volume = volumes_gain(&mixer->volumes, cue->group) / INT16_MAX;
    const StereoSample gains = stereo_scale(stereo_pan(cue->pan), voice->gain * volume);
    for (int32_t i = 0; i < BLOCK_FRAMES; i++) {
        if (cue->loops && voice->position >= voice->pcm->count) {
            voice->position = 0;
        }
        const int32_t index = (int32_t)voice->position;
        const bool is_last = index + 1 >= voice->pcm->count;
        if (cue->loops ? voice->gain == 0 : is_last) {
            voice->pcm = NULL;
            return;
        }
        const PcmFrame from = voice->pcm->frames[index];
        const PcmFrame to = voice->pcm->frames[is_last ? 0 : index + 1];
        const float t = (float)(voice->position - index);
        mix[i].left += gains.left * lerp_sample(from.left, to.left, t);
        mix[i].right += gains.right * lerp_sample(from.right, to.right, t);
        voice->position += voice->speed;
    }
}

static void mix_block(Mixer *mixer) {
    StereoSample mix[BLOCK_FRAMES] = {0};
    for (Voice *voice = mixer->voices; voice < mixer->voices + MAX_VOICES; voice++) {
        if (voice->pcm != NULL) {
            mix_voice(mixer, voice, mix);
        }
    }
    if (mixer->music != NULL) {
        music_player_mix(mixer->music, &mixer->volumes, mix, BLOCK_FRAMES);
    }
    limiter_run(&mixer->limiter, mix, mixer->block);
    mixer->block_left = BLOCK_FRAMES;
}

void mixer_render(Mixer *mixer, PcmFrame *out, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (mixer->block_left == 0) {
            mix_block(mixer);
        }
        out[i] = mixer->block[BLOCK_FRAMES - mixer->block_left--];
    }
}
