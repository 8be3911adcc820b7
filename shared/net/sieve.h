// Finds the few entries of a tick that may concern one client, without looking at the rest. Each
// band of the map, across and down, and each owner has a row of bits, one for every entry.
#pragma once

#include "base/memory.h"
#include "sim/fixed.h"
#include "sim/ids.h"

// A zeroed one is ready for sieve_clear.
typedef struct {
    int32_t words; // in a row
    LIST(uint64_t) rows;
} Sieve;

void sieve_clear(Sieve *sieve, int32_t entries);
void sieve_release(Sieve *sieve);

// An entry that is `everywhere` has no position. The owner may be NOBODY.
void sieve_add(Sieve *sieve, int32_t entry, bool everywhere, Vec position, PlayerId owner);

// Begins a search, with the entries that are everywhere.
void sieve_begin(Sieve *sieve);

// Adds what the player owns and all that is in the box, and perhaps some more.
void sieve_catch(Sieve *sieve, PlayerId player, Box box);

// The first that was caught from `entry` on, or INT32_MAX.
int32_t sieve_next(const Sieve *sieve, int32_t entry);
