// A fast 64-bit hash, the same on every platform, and a random generator made from it.
// Neither is for secrets.
#pragma once

#include "shared/base/common.h"

static inline uint64_t hash_add(uint64_t hash, uint64_t value) {
    uint64_t mixed = (hash ^ value) + 0x9E3779B97F4A7C15U + (hash << 7);
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EBU;
    return mixed ^ mixed >> 31;
}

static inline uint64_t hash_bytes(uint64_t hash, const void *data, size_t size) {
    const uint8_t *bytes = data;
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word = word << 8 | bytes[i];
        if (i % 8 == 7) {
            hash = hash_add(hash, word);
        }
    }
    return hash_add(hash_add(hash, word), size);
}

// A seeded generator for bots, effects and tests: `Random random = {.seed = 7}`. The rules use
// hashes instead.
typedef struct {
    uint64_t seed, count;
} Random;

static inline uint64_t random_next(Random *random) {
    return hash_add(hash_add(0, random->seed), random->count++);
}

// From `low` to `high`, both included.
static inline int32_t random_int(Random *random, int32_t low, int32_t high) {
    const uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(random_next(random) % choices));
}

static inline double random_real(Random *random, double low, double high) {
    return low + (high - low) * (double)(random_next(random) >> 11) * 0x1p-53;
}
