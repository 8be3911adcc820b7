#include "client/platform/audio/sound_bank.h"

#include "client/platform/audio/synth.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"

#include <stdatomic.h>

struct SoundBank {
    SoundList list;
    Worker *worker;
    SoundVariants *sounds;
    _Atomic int32_t finished; // the sounds below this index will not be written again
};

// The worker's job.
static void synthesise(void *job, void *context) {
    SoundVariants *variants = job;
    SoundBank *bank = context;
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/%s.json", bank->list.folder,
                bank->list.names[variants - bank->sounds]);
    SynthPatch patch;
    Error error;
    if (path_match_case(path, path, &error) && synth_patch_load(&patch, path, &error)) {
        *variants = synth_render_variants(&patch);
    } else {
        log_alert("skipping a sound: %s", error.text);
    }
    bank->finished++;
}

SoundBank *sound_bank_create(const SoundList *list) {
    SoundBank *bank = NEW(SoundBank);
    bank->list = *list;
    bank->sounds = NEW_ARRAY(SoundVariants, list->count);
    bank->worker = worker_create("synthesis", synthesise, bank);
    for (int32_t sound = 0; sound < list->count; sound++) {
        worker_post(bank->worker, &bank->sounds[sound]);
    }
    return bank;
}

void sound_bank_destroy(SoundBank *bank) {
    worker_cancel(bank->worker);
    for (SoundVariants *variants = worker_take(bank->worker); variants != NULL;
         variants = worker_take(bank->worker)) {
        sound_variants_release(variants);
    }
    worker_destroy(bank->worker);
    free(bank->sounds);
    free(bank);
}

const SoundList *sound_bank_list(const SoundBank *bank) {
    return &bank->list;
}

bool sound_bank_finished(const SoundBank *bank) {
    return bank->finished == bank->list.count;
}

const SoundVariants *sound_bank_find(const SoundBank *bank, int32_t sound) {
    const bool usable = sound < bank->finished && bank->sounds[sound].count > 0;
    return usable ? &bank->sounds[sound] : NULL;
}
