#include "shared/sim/despawn.h"

#include "shared/sim/flag.h"

void tee_despawn(const CommitContext *commit, PlayerId id) {
    flag_drop(commit, id);
    commit->state->tees[id] = tee_cleared(&commit->state->tees[id], TEE_ABSENT);
    commit->state->players[id].stance = STANCE_PLAYING;
    commit->state->players[id].streak = 0;
}
