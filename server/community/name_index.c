#include "server/community/name_index.h"

void name_index_add(NameIndex *index, const NamedKey *account) {
    Skeleton skeleton;
    skeleton_make(&skeleton, account->name);
    *LIST_ADD(*index) = (NameIndexEntry){skeleton_ends(&skeleton), *account};
}

void name_index_remove(NameIndex *index, PublicKey key) {
    for (int32_t i = 0; i < index->count; i++) {
        if (keys_equal(index->items[i].account.key, key)) {
            index->items[i] = index->items[--index->count];
            return;
        }
    }
}

const NamedKey *name_index_find(const NameIndex *index, const char *name, PublicKey except) {
    Skeleton wanted;
    skeleton_make(&wanted, name);
    const SkeletonEnds ends = skeleton_ends(&wanted);
    const NamedKey *alike = NULL;
    for (const NameIndexEntry *entry = index->items; entry < index->items + index->count; entry++) {
        if (!skeleton_ends_may_match(ends, entry->ends) || keys_equal(entry->account.key, except)) {
            continue;
        }
        Skeleton other;
        skeleton_make(&other, entry->account.name);
        if (skeletons_equal(&wanted, &other)) {
            return &entry->account;
        }
        alike = skeletons_look_alike(&wanted, &other) ? &entry->account : alike;
    }
    return alike;
}
