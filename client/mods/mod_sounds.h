// The sounds that a client part plays.
#pragma once

#include "client/mods/mod_assets.h"
#include "client/view/sound/sound_view.h"

typedef struct {
    const ModAsset *asset; // NULL for none
    float volume;
} ModLoop;

// Set the sink, whose functions may be NULL, and zero the rest.
typedef struct {
    CueSink sink;
    bool is_muted;
    Seconds ends[MOD_MAX_PLAYING_SOUNDS];
    ModLoop loops[MOD_MAX_LOOPS];
} ModSounds;

// Both return false if there are too many, and this one is dropped.
bool mod_sounds_play(ModSounds *sounds, const ModAsset *asset, SoundCue cue, Seconds now);
bool mod_sounds_loop(ModSounds *sounds, const ModAsset *asset, float volume);

// Once a frame: starts the loops, and sets their volumes.
void mod_sounds_update(ModSounds *sounds);

// Silences them at once. The loops go on at the next update.
void mod_sounds_stop(ModSounds *sounds, const ModAssets *assets);
