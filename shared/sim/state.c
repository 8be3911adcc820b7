#include "sim/state.h"

#include "base/hash.h"

PlayerId state_free_slot(const State *state) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!state->players[id].present) {
            return id;
        }
    }
    return NOBODY;
}

uint64_t state_lot(const State *state, Lot purpose, int64_t subject) {
    const uint64_t moment = hash_add(state->seed, (uint64_t)state->step << 8 | purpose);
    return hash_add(moment, (uint64_t)subject);
}
