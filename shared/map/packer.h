// The values that a packed map is made of. Each function reads or writes, as the packer does, so
// the format is stated once. Numbers are little-endian. The first failure sticks, and what is read
// after it is zero or in range.
#pragma once

#include "shared/base/file.h"

typedef struct {
    const uint8_t *in; // NULL when writing
    uint8_t *out;      // NULL when reading, or only measuring
    size_t position, size;
    int32_t version; // of the packed map
    bool failed;
    Error *error;
} Packer;

static inline bool packer_is_reading(const Packer *packer) {
    return packer->in != NULL;
}

static inline bool packer_is_reading_ok(const Packer *packer) {
    return packer_is_reading(packer) && !packer->failed;
}

// Each fails the packer unless its condition holds, and returns whether the packer is still good.
bool packer_expect(Packer *packer, bool condition, const char *otherwise);
bool packer_has_room(Packer *packer, size_t size);

void pack_data(Packer *packer, void *data, size_t size);

// These return what was read or written.
uint32_t pack_word(Packer *packer, uint32_t value);
int32_t pack_up_to(Packer *packer, int64_t value, int32_t max);
// Seven bits to a byte, lowest first, so that small numbers are short.
int32_t pack_varint_up_to(Packer *packer, int32_t value, int32_t max);

// The caller checks the range of these two.
void pack_int(Packer *packer, int32_t *value);
void pack_float(Packer *packer, float *value);

void pack_bool(Packer *packer, bool *value);

// `size` is the buffer's. pack_text makes one valid line of it; pack_lines leaves it unchecked.
void pack_text(Packer *packer, char *text, int32_t size);
void pack_lines(Packer *packer, char *text, int32_t size);

// A count, then `pack_item(packer, owner, item)` for each. A reader passes zeroed items.
#define PACK_LIST(packer, owner, list, max, pack_item)                                             \
    for (int32_t i = 0, count = pack_up_to(packer, (list).count, max);                             \
         i < count && !(packer)->failed; i++) {                                                    \
        pack_item(packer, owner,                                                                   \
                  packer_is_reading(packer) ? (__typeof__(*(list).items)){0} : (list).items[i]);   \
    }
