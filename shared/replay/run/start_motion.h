// Checks the positions and velocities in a run's start against the position history that it holds.
#pragma once

#include "shared/replay/run/run.h"

bool start_check_history(const RunStart *start, Error *error);
bool start_check_motion(const RunStart *start, const RecordedPlayer *recorded, const Map *map,
                        const Rules *rules, Error *error);

// The longest move of one step.
Fixed start_longest_move(const Rules *rules);
