// Finds a way round a race map by a beam search through the real step. It plays like a careful
// person: it holds its keys, turns its aim at a hand's pace, and keeps clear of ice.
#pragma once

#include "lab/moves.h"

// Sets `moves->list`, which the caller frees, given its `runners` and `hold`. If it does not reach
// the finish it fails, saying where it stuck, and the moves lead there.
bool race_search(const Guide *guide, uint32_t seed, Moves *moves, Error *error);
