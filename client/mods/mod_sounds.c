#include "client/mods/mod_sounds.h"

#include <string.h>

static bool is_audible(const ModSounds *sounds, const ModAsset *asset) {
    return sounds->sink.play != NULL && !sounds->is_muted && asset->samples.count > 0;
}

bool mod_sounds_play(ModSounds *sounds, const ModAsset *asset, SoundCue cue, Seconds now) {
    if (!is_audible(sounds, asset) || cue.gain <= 0) {
        return true;
    }
    for (int32_t i = 0; i < MOD_MAX_PLAYING_SOUNDS; i++) {
        if (sounds->ends[i] <= now) {
            sounds->ends[i] = now + (double)asset->samples.items[0].count / SAMPLE_RATE;
            cue.samples = &asset->samples;
            sounds->sink.play(sounds->sink.context, cue);
            return true;
        }
    }
    return false;
}

bool mod_sounds_loop(ModSounds *sounds, const ModAsset *asset, float volume) {
    ModLoop *chosen = NULL;
    for (ModLoop *loop = sounds->loops; loop < sounds->loops + MOD_MAX_LOOPS; loop++) {
        if (loop->asset == asset || (loop->asset == NULL && chosen == NULL)) {
            chosen = loop;
        }
    }
    if (chosen != NULL && (chosen->asset != NULL || volume > 0)) {
        *chosen = (ModLoop){asset, volume};
    }
    return chosen != NULL || volume == 0;
}

void mod_sounds_update(ModSounds *sounds) {
    for (ModLoop *loop = sounds->loops; loop < sounds->loops + MOD_MAX_LOOPS; loop++) {
        if (loop->asset != NULL && is_audible(sounds, loop->asset)) {
            sounds->sink.play(sounds->sink.context, (SoundCue){.group = VOLUME_GROUP_EFFECTS,
                                                               .gain = loop->volume,
                                                               .samples = &loop->asset->samples,
                                                               .loops = true});
        }
        loop->asset = loop->volume > 0 ? loop->asset : NULL;
    }
}

void mod_sounds_stop(ModSounds *sounds, const ModAssets *assets) {
    for (int32_t i = 0; sounds->sink.stop != NULL && i < assets->sounds.count; i++) {
        sounds->sink.stop(sounds->sink.context, &assets->sounds.items[i]->samples);
    }
    memset(sounds->ends, 0, sizeof sounds->ends);
}
