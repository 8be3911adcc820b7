#include "shared/base/memory.h"

#include "shared/base/log.h"

#include <string.h>

static void *checked(void *memory) {
    if (memory == NULL) {
        log_error("out of memory");
        log_flush();
        _Exit(EXIT_FAILED);
    }
    return memory;
}

void *memory_new(size_t count, size_t item_size) {
    return checked(calloc(MAX(count, 1), item_size));
}

void *memory_reserve(void *items, int32_t *capacity, int32_t needed, size_t item_size) {
    if (items != NULL && needed <= *capacity) {
        return items;
    }
    *capacity = MAX(needed, *capacity + *capacity / 2 + 8);
    return checked(realloc(items, (size_t)*capacity * item_size));
}

char *memory_copy_text(const char *text) {
    return memcpy(NEW_ARRAY(char, strlen(text) + 1), text, strlen(text) + 1);
}
