#include "tests/fuzz/target.h"

#include "shared/base/hash.h"
#include "shared/base/log.h"

#include <sodium.h>

static Samples seeds;
static Random secrets;

static const char *secrets_name(void) {
    return "seeded";
}

static uint32_t secret_word(void) {
    return (uint32_t)random_next(&secrets);
}

static void fill_with_secrets(void *const buffer, const size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)buffer)[i] = (uint8_t)secret_word();
    }
}

const Samples *target_prepare(void) {
    static randombytes_implementation seeded = {
        .implementation_name = secrets_name, .random = secret_word, .buf = fill_with_secrets};
    randombytes_set_implementation(&seeded);
    log_set_level(LOG_ERROR);
    FUZZ_TARGET.prepare(&seeds);
    return &seeds;
}

bool target_run(const uint8_t *data, size_t size) {
    secrets = (Random){.seed = 1};
    Sample sample = sample_split(data, size);
    const bool accepted = sample.count > 0 && FUZZ_TARGET.run(&sample);
    sample_release(&sample);
    return accepted;
}
