// A spatial index that finds the entries of a frame that may be relevant to one client. Each column
// and row of a coarse grid, and each owner, has a bitset with a bit for every entry.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/fixed.h"
#include "shared/sim/ids.h"

// A zeroed one is ready for interest_index_clear.
typedef struct {
    int32_t words; // in each bitset
    LIST(uint64_t) rows;
} InterestIndex;

void interest_index_clear(InterestIndex *index, int32_t entries);
void interest_index_release(InterestIndex *index);

// An entry that is `everywhere` has no position. The owner may be NOBODY.
void interest_index_add(InterestIndex *index, int32_t entry, bool everywhere, Vec position,
                        PlayerId owner);

// Starts a query. Its result begins as the entries that are everywhere.
void interest_index_begin_query(InterestIndex *index);

// Adds to the result what the player owns and all that is in the box, with some false positives.
void interest_index_query(InterestIndex *index, PlayerId player, Box box);

// The result's first entry from `entry` on, or INT32_MAX.
int32_t interest_index_next(const InterestIndex *index, int32_t entry);
