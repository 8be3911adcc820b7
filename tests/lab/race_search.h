// Finds a run on a race map by a beam search with the real step. It plays like a careful person: it
// holds its keys, turns its aim at a human speed, and keeps clear of freeze tiles.
#pragma once

#include "tests/lab/race_moves.h"

// Sets `moves->list`, which the caller frees, given its `runners` and `hold`. If it does not reach
// the finish it fails, saying where it got stuck, and the moves lead there.
bool race_search(const RaceHeuristic *heuristic, uint32_t seed, RaceMoves *moves, Error *error);
