// Every sound's samples. A thread synthesises them in order, and any thread may ask for them.
#pragma once

#include "audio/pcm.h"
#include "audio/recipe.h"
#include "audio/sound.h"

typedef struct Bank Bank;

typedef struct {
    Pcm items[MAX_VARIANTS];
    int32_t count;
} Variants;

// Returns at once. A recipe in `folder` that is missing or broken is skipped, with an alert.
Bank *bank_create(const char *folder);
void bank_destroy(Bank *bank);

bool bank_finished(const Bank *bank);

// NULL if the sound was skipped or is yet to be made. Otherwise they last as long as the bank.
const Variants *bank_find(const Bank *bank, Sound sound);
