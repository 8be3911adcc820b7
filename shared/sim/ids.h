// Player and stage ids, and collections of them.
#pragma once

#include "shared/base/common.h"

typedef int32_t PlayerId; // a player's tee has the same number
typedef int32_t StageId;

enum { MAX_PLAYERS = 256, NOBODY = -1, MAX_STAGES = 64, MAIN_STAGE = 0 };

// A PlayerId or StageId as lists hold it in memory. It cannot be NOBODY.
typedef uint8_t CompactId;
_Static_assert((CompactId)(MAX_PLAYERS - 1) == MAX_PLAYERS - 1, "widen CompactId");

typedef struct {
    int32_t count;
    CompactId ids[MAX_PLAYERS];
} IdList;

// NOLINTBEGIN(bugprone-macro-parentheses): `id` is declared here
#define FOR_EACH_ID(id, list)                                                                      \
    for (int32_t id##_index = 0, id = 0;                                                           \
         id##_index < (list).count && (id = (list).ids[id##_index], true); id##_index++)
// NOLINTEND(bugprone-macro-parentheses)

static inline void id_list_append(IdList *list, int32_t id) {
    list->ids[list->count++] = (CompactId)id;
}

// Both keep a list in rising order.
void id_list_insert(IdList *list, int32_t id);
void id_list_remove(IdList *list, int32_t id);

typedef struct {
    uint32_t words[MAX_PLAYERS / 32];
} IdSet;

static inline bool id_set_has(const IdSet *set, int32_t id) {
    return (set->words[id / 32] >> id % 32 & 1) != 0;
}

static inline void id_set_add(IdSet *set, int32_t id) {
    set->words[id / 32] |= 1U << id % 32;
}

static inline void id_set_put(IdSet *set, int32_t id, bool is_member) {
    set->words[id / 32] = (set->words[id / 32] & ~(1U << id % 32)) | (uint32_t)is_member << id % 32;
}
