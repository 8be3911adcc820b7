// Finds the few entries of a tick that may concern one client, without looking at the rest. Each
// band of the map, across and down, and each owner has a row of bits, one for every entry.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/fixed.h"
#include "shared/sim/ids.h"

// A zeroed one is ready for interest_index_clear.
typedef struct {
    int32_t words; // in a row
    LIST(uint64_t) rows;
} InterestIndex;

void interest_index_clear(InterestIndex *interest_index, int32_t entries);
void interest_index_release(InterestIndex *interest_index);

// An entry that is `everywhere` has no position. The owner may be NOBODY.
void interest_index_add(InterestIndex *interest_index, int32_t entry, bool everywhere, Vec position,
                        PlayerId owner);

// Begins a search, with the entries that are everywhere.
void interest_index_begin_query(InterestIndex *interest_index);

// Adds what the player owns and all that is in the box, and perhaps some more.
void interest_index_query(InterestIndex *interest_index, PlayerId player, Box box);

// The first that was caught from `entry` on, or INT32_MAX.
int32_t interest_index_next(const InterestIndex *interest_index, int32_t entry);
