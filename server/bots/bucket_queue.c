#include "server/bots/bucket_queue.h"

void bucket_queue_clear(BucketQueue *queue) {
    *queue = (BucketQueue){.links = queue->links};
    LIST_RESERVE(queue->links, 1);
    queue->links.count = 1;
}

void bucket_queue_push(BucketQueue *queue, int32_t item, int32_t cost) {
    assert(cost >= queue->cost && cost < queue->cost + BUCKET_QUEUE_SPAN);
    int32_t link = queue->spare;
    if (link != 0) {
        queue->spare = queue->links.items[link].next;
    } else {
        LIST_RESERVE(queue->links, queue->links.count + 1);
        link = queue->links.count++;
    }
    int32_t *first = &queue->first[cost % BUCKET_QUEUE_SPAN];
    queue->links.items[link] = (BucketLink){item, *first};
    *first = link;
    queue->count++;
}

int32_t bucket_queue_pop(BucketQueue *queue) {
    assert(queue->count > 0);
    while (queue->first[queue->cost % BUCKET_QUEUE_SPAN] == 0) {
        queue->cost++;
    }
    int32_t *first = &queue->first[queue->cost % BUCKET_QUEUE_SPAN];
    const int32_t link = *first;
    *first = queue->links.items[link].next;
    queue->links.items[link].next = queue->spare;
    queue->spare = link;
    queue->count--;
    return queue->links.items[link].item;
}
