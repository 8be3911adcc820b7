#include "bots/fringe.h"

void fringe_clear(Fringe *fringe) {
    *fringe = (Fringe){.links = fringe->links};
    LIST_RESERVE(fringe->links, 1);
    fringe->links.count = 1;
}

void fringe_add(Fringe *fringe, int32_t item, int32_t cost) {
    assert(cost >= fringe->cost && cost < fringe->cost + FRINGE_SPAN);
    int32_t link = fringe->spare;
    if (link != 0) {
        fringe->spare = fringe->links.items[link].next;
    } else {
        LIST_RESERVE(fringe->links, fringe->links.count + 1);
        link = fringe->links.count++;
    }
    int32_t *first = &fringe->first[cost % FRINGE_SPAN];
    fringe->links.items[link] = (FringeLink){item, *first};
    *first = link;
    fringe->count++;
}

int32_t fringe_take(Fringe *fringe) {
    assert(fringe->count > 0);
    while (fringe->first[fringe->cost % FRINGE_SPAN] == 0) {
        fringe->cost++;
    }
    int32_t *first = &fringe->first[fringe->cost % FRINGE_SPAN];
    const int32_t link = *first;
    *first = fringe->links.items[link].next;
    fringe->links.items[link].next = fringe->spare;
    fringe->spare = link;
    fringe->count--;
    return fringe->links.items[link].item;
}
