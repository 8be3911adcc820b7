// Finds a way round a race map by a beam search through the real step. It plays like a careful
// person: it holds its keys, turns its aim at a hand's pace, and keeps clear of ice.
#pragma once

#include "tests/lab/race_moves.h"

// Sets `moves->list`, which the caller frees, given its `runners` and `hold`. If it does not reach
// the finish it fails, saying where it stuck, and the moves lead there.
bool race_search(const RaceHeuristic *heuristic, uint32_t seed, RaceMoves *moves, Error *error);
