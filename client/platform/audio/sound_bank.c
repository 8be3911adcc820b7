#include "client/platform/audio/sound_bank.h"

#include "client/platform/audio/synth.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"

#include <stdatomic.h>

#define SOUND_FILE(name, file) file,
static const char *const FILES[SOUND_COUNT] = {SOUND_LIST(SOUND_FILE)};
#undef SOUND_FILE

struct SoundBank {
    char folder[PATH_SIZE];
    Thread *thread;
    atomic_bool closing;
    _Atomic int32_t made; // the sounds below it will not be written again
    SoundVariants sounds[SOUND_COUNT];
};

static void make_sound(SoundBank *bank, Sound sound) {
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/%s.json", bank->folder, FILES[sound]);
    SynthPatch patch;
    Error error;
    if (!path_match_case(path, path, &error) || !synth_patch_load(&patch, path, &error)) {
        log_alert("skipping a sound: %s", error.text);
        return;
    }
    SoundVariants *variants = &bank->sounds[sound];
    for (; variants->count < patch.variants; variants->count++) {
        variants->items[variants->count] = synth_render(&patch, variants->count);
    }
}

static void make_sounds(void *context) {
    SoundBank *bank = context;
    for (Sound sound = 0; sound < SOUND_COUNT && !bank->closing; sound++) {
        make_sound(bank, sound);
        bank->made++;
    }
}

SoundBank *sound_bank_create(const char *folder) {
    SoundBank *bank = NEW(SoundBank);
    text_append(bank->folder, sizeof bank->folder, "%s", folder);
    bank->thread = thread_start("synthesis", make_sounds, bank);
    return bank;
}

void sound_bank_destroy(SoundBank *bank) {
    bank->closing = true;
    thread_join(bank->thread);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        for (int32_t i = 0; i < bank->sounds[sound].count; i++) {
            free(bank->sounds[sound].items[i].frames);
        }
    }
    free(bank);
}

bool sound_bank_finished(const SoundBank *bank) {
    return bank->made == SOUND_COUNT;
}

const SoundVariants *sound_bank_find(const SoundBank *bank, Sound sound) {
    const bool usable = (int32_t)sound < bank->made && bank->sounds[sound].count > 0;
    return usable ? &bank->sounds[sound] : NULL;
}
