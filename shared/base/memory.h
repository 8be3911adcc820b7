// Heap memory. Callers bound every size first, so running out ends the program with a message.
#pragma once

#include "shared/base/common.h"

#include <stdlib.h>

// Zeroed and never NULL. Release it with free().
void *memory_new(size_t count, size_t item_size) __attribute__((returns_nonnull));
#define NEW(Type) ((Type *)memory_new(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_new((size_t)(count), sizeof(Type)))

// An exact copy. Release it with free().
char *memory_copy_text(const char *text) __attribute__((returns_nonnull));

// Returns `items` with room for at least `needed`, moved if it had to grow. Added room is not
// zeroed.
void *memory_reserve(void *items, int32_t *capacity, int32_t needed, size_t item_size)
    __attribute__((returns_nonnull));

// A growing array. A zeroed one is empty; release it with free(list.items).
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        int32_t count, capacity;                                                                   \
    }
#define LIST_RESERVE(list, needed)                                                                 \
    ((list).items = memory_reserve((list).items, &(list).capacity, needed,                         \
                                   sizeof(__typeof__(*(list).items)[1])))
// Appends an uninitialised item and yields its address.
#define LIST_ADD(list) (LIST_RESERVE(list, (list).count + 1), &(list).items[(list).count++])
