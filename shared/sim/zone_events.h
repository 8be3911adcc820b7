// Tells a racer of entering or leaving a tune zone for which the map has a text.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/tee_grid.h"

// For the tees that have moved since `old`.
void zone_events_commit(const CommitContext *commit, const TeeGrid *old);

// For a tee that has spawned.
void zone_events_spawn(const CommitContext *commit, PlayerId id);

// The lines of an EVENT_ZONE_ENTERED or EVENT_ZONE_LEFT.
const char *zone_event_text(const Event *event, const Map *map);
