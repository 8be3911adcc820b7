#include "shared/map/machine.h"

void machines_copy(Machines *copy, const Machines *machines) {
    for (int32_t i = 0; i < machines->all.count; i++) {
        *LIST_ADD(copy->all) = machines->all.items[i];
    }
    for (int32_t i = 0; i < machines->pickup_paths.count; i++) {
        *LIST_ADD(copy->pickup_paths) = machines->pickup_paths.items[i];
    }
    for (int32_t i = 0; i < machines->legs.count; i++) {
        *LIST_ADD(copy->legs) = machines->legs.items[i];
    }
}

void machines_release(Machines *machines) {
    free(machines->all.items);
    free(machines->pickup_paths.items);
    free(machines->legs.items);
}
