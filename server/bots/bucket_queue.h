// A search's queue: items come out by rising cost. It is a ring of buckets, one for each cost,
// which is faster than a heap but holds only costs within BUCKET_QUEUE_SPAN of the last one taken.
#pragma once

#include "shared/base/memory.h"

enum { BUCKET_QUEUE_SPAN = 1024 };

typedef struct {
    int32_t item, next;
} BucketLink;

// Release it with free(fringe.links.items). Chains end in link 0, which holds nothing.
typedef struct {
    int32_t count;
    int32_t cost; // of the last one taken
    int32_t first[BUCKET_QUEUE_SPAN], spare;
    LIST(BucketLink) links;
} BucketQueue;

// Also makes a zeroed one ready.
void bucket_queue_clear(BucketQueue *queue);

void bucket_queue_push(BucketQueue *queue, int32_t item, int32_t cost);

// It must not be empty.
int32_t bucket_queue_pop(BucketQueue *queue);
