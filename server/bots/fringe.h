// A search's queue: items come out by rising cost. It is a ring of buckets, one for each cost,
// which is faster than a heap but holds only costs within FRINGE_SPAN of the last one taken.
#pragma once

#include "base/memory.h"

enum { FRINGE_SPAN = 1024 };

typedef struct {
    int32_t item, next;
} FringeLink;

// Release it with free(fringe.links.items). Chains end in link 0, which holds nothing.
typedef struct {
    int32_t count;
    int32_t cost; // of the last one taken
    int32_t first[FRINGE_SPAN], spare;
    LIST(FringeLink) links;
} Fringe;

// Also makes a zeroed one ready.
void fringe_clear(Fringe *fringe);

void fringe_add(Fringe *fringe, int32_t item, int32_t cost);

// It must not be empty.
int32_t fringe_take(Fringe *fringe);
