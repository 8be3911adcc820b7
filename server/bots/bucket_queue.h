// A bucket priority queue: items come out lowest cost first. A ring with one bucket for each cost
// is faster than a heap, but holds only costs within BUCKET_QUEUE_SPAN of the last one popped.
#pragma once

#include "shared/base/memory.h"

enum { BUCKET_QUEUE_SPAN = 1024 };

typedef struct {
    int32_t item, next;
} BucketLink;

// Release it with free(queue.links.items). Lists end at link 0, which is unused.
typedef struct {
    int32_t count;
    int32_t cost; // of the last item popped
    int32_t first[BUCKET_QUEUE_SPAN], spare;
    LIST(BucketLink) links;
} BucketQueue;

// Also makes a zeroed one ready.
void bucket_queue_clear(BucketQueue *queue);

void bucket_queue_push(BucketQueue *queue, int32_t item, int32_t cost);

// It must not be empty.
int32_t bucket_queue_pop(BucketQueue *queue);
