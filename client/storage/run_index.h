// A map's index.json, which lists its runs so that they need not all be read. It is only a cache:
// whatever is wrong or missing in it is read again from the runs.
#pragma once

#include "client/storage/run_entry.h"

// Appends to `entries`.
void run_index_read(const char *folder, uint64_t map_hash, RunEntries *entries);

// Blocks on the disk.
void run_index_write(const char *folder, const RunEntries *entries);
