// Flags. A team scores at its own flag, and can take any other, including a neutral one.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"

enum { NO_FLAG = -1 };

// The index of the flag that this player carries, or NO_FLAG.
int32_t flag_carried_by(const State *state, const Map *map, PlayerId id);

// Moves a dropped flag.
void flag_step(const Map *map, const Rules *rules, const Flag *old, Flag *next);

void flags_reset(const CommitContext *commit, StageId stage);

// Takes, returns and captures flags, on a stage whose mode has them.
void flags_commit(const CommitContext *commit, StageId stage, const Requests *requests,
                  const TeeGrid *old);

// Returns whether the tee carried one.
bool flag_drop(const CommitContext *commit, PlayerId carrier);
