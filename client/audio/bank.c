#include "audio/bank.h"

#include "audio/synth.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

#include <stdatomic.h>

#define SOUND_FILE(name, file) file,
static const char *const FILES[SOUND_COUNT] = {SOUND_LIST(SOUND_FILE)};
#undef SOUND_FILE

struct Bank {
    char folder[PATH_SIZE];
    Thread *thread;
    atomic_bool closing;
    _Atomic int32_t made; // the sounds below it will not be written again
    Variants sounds[SOUND_COUNT];
};

static void make_sound(Bank *bank, Sound sound) {
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/%s.json", bank->folder, FILES[sound]);
    Recipe recipe;
    Error error;
    if (!path_match_case(path, path, &error) || !recipe_load(&recipe, path, &error)) {
        log_alert("skipping a sound: %s", error.text);
        return;
    }
    Variants *variants = &bank->sounds[sound];
    for (; variants->count < recipe.variants; variants->count++) {
        variants->items[variants->count] = synth_render(&recipe, variants->count);
    }
}

static void make_sounds(void *context) {
    Bank *bank = context;
    for (Sound sound = 0; sound < SOUND_COUNT && !bank->closing; sound++) {
        make_sound(bank, sound);
        bank->made++;
    }
}

Bank *bank_create(const char *folder) {
    Bank *bank = NEW(Bank);
    text_append(bank->folder, sizeof bank->folder, "%s", folder);
    bank->thread = thread_start("synthesis", make_sounds, bank);
    return bank;
}

void bank_destroy(Bank *bank) {
    bank->closing = true;
    thread_join(bank->thread);
    for (Sound sound = 0; sound < SOUND_COUNT; sound++) {
        for (int32_t i = 0; i < bank->sounds[sound].count; i++) {
            free(bank->sounds[sound].items[i].frames);
        }
    }
    free(bank);
}

bool bank_finished(const Bank *bank) {
    return bank->made == SOUND_COUNT;
}

const Variants *bank_find(const Bank *bank, Sound sound) {
    const bool usable = (int32_t)sound < bank->made && bank->sounds[sound].count > 0;
    return usable ? &bank->sounds[sound] : NULL;
}
