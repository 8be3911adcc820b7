#include "sim/race.h"

#include "base/hash.h"

// Those in between are about flags, scores, the course of a match and what a player sees.
static bool shapes_a_lap(TuningId id) {
    return id < TUNING_flag_radius || id > TUNING_sight_margin;
}

uint64_t race_tunings_hash(const Tunings *tunings) {
    uint64_t sum = 0;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        if (shapes_a_lap(id) && tunings->values[id] != info->standard) {
            uint64_t hash = (uint64_t)tunings->values[id];
            for (const char *letter = info->name; *letter != '\0'; letter++) {
                hash = hash_add(hash, (uint8_t)*letter);
            }
            sum += hash;
        }
    }
    return sum;
}
