#include "tests/fuzz/mutate.h"

#include <math.h>
#include <string.h>

enum { GROWTH = 256 };

static size_t mutate_bytes(uint8_t *data, size_t size, Random *random) {
    static const uint32_t WORDS[] = {0,    1,       255,       256,         4096,
                                     4097, 1 << 24, INT32_MAX, 0x80000000U, UINT32_MAX};
    static const float REALS[] = {0.5F, -1, 1e-40F, 1e-7F, 5000, 16e6F, -16e6F, NAN};
    const size_t at = (size_t)random_int(random, 0, (int32_t)size);
    uint32_t word = PICK(random, WORDS);
    if (random_int(random, 0, 2) == 0) {
        memcpy(&word, &PICK(random, REALS), sizeof word);
    }
    const int32_t way = random_int(random, 0, 7);
    if (way == 0) {
        return at;
    }
    if (way == 1 || at == size) {
        memmove(data + at + 1, data + at, size - at);
        data[at] = (uint8_t)random_next(random);
        return size + 1;
    }
    if (way <= 3) {
        memcpy(data + (way == 2 ? at : at / 4 * 4), &word, sizeof word);
    } else {
        data[at] ^=
            (uint8_t)(way == 4 ? random_int(random, 1, 255) : 1 << random_int(random, 0, 7));
    }
    return size;
}

static void mutate_contents(SamplePart *part, Random *random, ByteMutator *helper) {
    const size_t size = part->bytes.size;
    uint8_t *data = memcpy(NEW_ARRAY(uint8_t, size + GROWTH), part->bytes.data, size);
    free(part->bytes.data);
    part->bytes = bytes_copy(data, helper != NULL && size > 0 && random_int(random, 0, 2) > 0
                                       ? helper(data, size, size + GROWTH)
                                       : mutate_bytes(data, size, random));
    free(data);
}

static const SamplePart *any_part(const Sample *sample, Random *random) {
    return &sample->items[random_int(random, 0, sample->count - 1)];
}

static void insert(Sample *sample, int32_t at, SamplePart original) {
    sample_add(sample, original.tag, original.bytes.data, original.bytes.size);
    const SamplePart added = sample->items[sample->count - 1];
    memmove(&sample->items[at + 1], &sample->items[at],
            (size_t)(sample->count - 1 - at) * sizeof added);
    sample->items[at] = added;
}

void mutate(Sample *sample, const Samples *seeds, Random *random, ByteMutator *helper) {
    const SamplePart *donor =
        any_part(&seeds->items[random_int(random, 0, seeds->count - 1)], random);
    if (sample->count == 0) {
        insert(sample, 0, *donor);
        return;
    }
    const int32_t at = random_int(random, 0, sample->count - 1);
    SamplePart *part = &sample->items[at];
    const int32_t way = random_int(random, sample->count > 1 ? 0 : 3, 19);
    if (way == 0) {
        free(part->bytes.data);
        memmove(part, part + 1, (size_t)(--sample->count - at) * sizeof *part);
    } else if (way <= 2) {
        insert(sample, at, way == 1 ? *donor : *any_part(sample, random));
    } else if (way == 3) {
        part->tag ^= (uint8_t)(1 << random_int(random, 0, 7));
    } else if (way <= 7 || !mutate_json(part, donor, random)) {
        mutate_contents(part, random, helper);
    }
}
