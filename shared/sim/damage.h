// Damage and deaths.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"

void damage_apply(const CommitContext *commit, const Hit *hit);

// Kills without a weapon: by the map or, with a longer respawn wait, on the player's own request.
void damage_kill_self(const CommitContext *commit, PlayerId id, bool on_request);
