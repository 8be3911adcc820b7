#include "shared/map/packer.h"

#include "shared/base/text.h"

#include <string.h>

bool packer_expect(Packer *packer, bool condition, const char *otherwise) {
    if (!condition && !packer->failed) {
        error_set(packer->error, "byte %zu: %s", packer->position, otherwise);
        packer->failed = true;
    }
    return !packer->failed;
}

bool packer_has_room(Packer *packer, size_t size) {
    return packer_expect(packer, size <= packer->size - packer->position, "it ends too early");
}

void pack_data(Packer *packer, void *data, size_t size) {
    if (size == 0 || !packer_has_room(packer, size)) {
        return;
    }
    if (packer_is_reading(packer)) {
        memcpy(data, packer->in + packer->position, size);
    } else if (packer->out != NULL) {
        memcpy(packer->out + packer->position, data, size);
    }
    packer->position += size;
}

uint32_t pack_word(Packer *packer, uint32_t value) {
    uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                        (uint8_t)(value >> 24)};
    pack_data(packer, bytes, sizeof bytes);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

void pack_int(Packer *packer, int32_t *value) {
    *value = (int32_t)pack_word(packer, (uint32_t)*value);
}

int32_t pack_up_to(Packer *packer, int64_t value, int32_t max) {
    const uint32_t word = pack_word(packer, (uint32_t)value);
    return packer_expect(packer, word <= (uint32_t)max, "a count or kind is out of range")
               ? (int32_t)word
               : 0;
}

int32_t pack_varint_up_to(Packer *packer, int32_t value, int32_t max) {
    enum { BITS = 7, MORE = 1 << BITS };
    uint64_t result = 0;
    uint8_t byte = MORE;
    for (int32_t shift = 0; shift < 32 && (byte & MORE) != 0; shift += BITS) {
        const uint32_t rest = (uint32_t)value >> shift;
        byte = (uint8_t)(rest % MORE | (rest >= MORE ? MORE : 0));
        if (packer->failed || packer->position == packer->size) {
            packer_has_room(packer, 1);
            return 0;
        }
        // Not pack_data: a large map has a hundred million of these.
        if (packer_is_reading(packer)) {
            byte = packer->in[packer->position];
        } else if (packer->out != NULL) {
            packer->out[packer->position] = byte;
        }
        packer->position++;
        result |= (uint64_t)(byte % MORE) << shift;
    }
    return packer_expect(packer, byte < MORE && result <= (uint64_t)max, "a count is out of range")
               ? (int32_t)result
               : 0;
}

void pack_bool(Packer *packer, bool *value) {
    *value = pack_up_to(packer, *value, 1) != 0;
}

void pack_float(Packer *packer, float *value) {
    uint32_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = pack_word(packer, bits);
    memcpy(value, &bits, sizeof bits);
}

void pack_lines(Packer *packer, char *text, int32_t size) {
    const int32_t length = pack_up_to(packer, (int64_t)strlen(text), size - 1);
    pack_data(packer, text, (size_t)length);
    text[length] = '\0';
}

void pack_text(Packer *packer, char *text, int32_t size) {
    pack_lines(packer, text, size);
    text_copy(text, (size_t)size, text);
}
