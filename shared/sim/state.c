#include "shared/sim/state.h"

#include "shared/base/hash.h"

enum { KILLS_PER_RANK = 5 };

static Aura state_aura(const Player *player, const Tee *tee) {
    if (player->stance != STANCE_PLAYING) {
        return player->stance == STANCE_GHOST ? AURA_TRANSPARENT : AURA_SLEEPING;
    }
    if (tee->frozen > 0) {
        return AURA_FROZEN;
    }
    return tee->arms.in_hand == WEAPON_NINJA ? AURA_NINJA : AURA_NONE;
}

static Aura status_aura(const Player *player) {
    const int32_t rank = MIN(player->streak / KILLS_PER_RANK, AURA_GODLIKE - AURA_SPREE + 1);
    return player->away ? AURA_AWAY : rank > 0 ? (Aura)(AURA_SPREE + rank - 1) : AURA_NONE;
}

Auras state_auras(const Player *player, const Tee *tee) {
    Auras auras = player->granted;
    auras.state = auras.state != AURA_NONE ? auras.state : state_aura(player, tee);
    auras.status = auras.status != AURA_NONE ? auras.status : status_aura(player);
    return auras;
}

PlayerId state_free_slot(const State *state) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!state->players[id].present) {
            return id;
        }
    }
    return NOBODY;
}

uint64_t state_tie_break(const State *state, TieBreak purpose, int64_t subject) {
    const uint64_t moment = hash_add(state->seed, (uint64_t)state_game_step(state) << 8 | purpose);
    return hash_add(moment, (uint64_t)subject);
}
