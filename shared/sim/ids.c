#include "shared/sim/ids.h"

void id_list_insert(IdList *list, int32_t id) {
    int32_t at = list->count++;
    for (; at > 0 && list->ids[at - 1] > id; at--) {
        list->ids[at] = list->ids[at - 1];
    }
    list->ids[at] = (CompactId)id;
}

void id_list_remove(IdList *list, int32_t id) {
    int32_t kept = 0;
    FOR_EACH_ID (other, *list) {
        if (other != id) {
            list->ids[kept++] = (CompactId)other;
        }
    }
    list->count = kept;
}
