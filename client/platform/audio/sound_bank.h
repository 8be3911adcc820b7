// Every sound's samples. A worker synthesises them in order, and any thread may ask for them.
#pragma once

#include "client/platform/audio/sound_list.h"
#include "client/platform/audio/synth.h"
#include "client/platform/audio/synth_patch.h"

typedef struct SoundBank SoundBank;

// Returns at once. A patch that is missing or broken is skipped, with an alert.
SoundBank *sound_bank_create(const SoundList *list);
void sound_bank_destroy(SoundBank *bank);

const SoundList *sound_bank_list(const SoundBank *bank);

bool sound_bank_finished(const SoundBank *bank);

// NULL if the sound was skipped or is yet to be made. Otherwise they last as long as the bank.
const SoundVariants *sound_bank_find(const SoundBank *bank, int32_t sound);
