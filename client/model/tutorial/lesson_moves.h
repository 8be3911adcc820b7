// The controls that get a tee through the tutorial's map. Each call sets one step's input.
#pragma once

#include "shared/sim/lesson.h"

// Runs toward `x`, and jumps over gaps, spikes and low walls.
void lesson_moves_run_to(const Map *map, const Rules *rules, const Tee *tee, Fixed x, Input *input);

// Performs the open lesson, which has no target.
void lesson_moves_perform(const Map *map, const Rules *rules, const State *state, PlayerId id,
                          Input *input);
