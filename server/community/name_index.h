// Every account's name, in memory, for finding names that look alike. SQL cannot index that, since
// looking alike is not transitive.
#pragma once

#include "shared/base/memory.h"
#include "shared/base/name.h"
#include "shared/net/community/community_message.h"

typedef struct {
    SkeletonEnds ends;
    NamedKey account;
} NameIndexEntry;

// A zeroed one is empty. Release it with free(index.items).
typedef LIST(NameIndexEntry) NameIndex;

void name_index_add(NameIndex *index, const NamedKey *account);
void name_index_remove(NameIndex *index, PublicKey key);

// The account with that name or else one that looks like it, apart from `except`. NULL for none.
// Valid until the index changes.
const NamedKey *name_index_find(const NameIndex *index, const char *name, PublicKey except);
