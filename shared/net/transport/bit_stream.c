#include "shared/net/transport/bit_stream.h"

#include "shared/base/text.h"

#include <string.h>

enum { LONGEST_TEXT = 1024, WORD_BYTES = 8 };

BitStream bit_stream_reader(const uint8_t *data, int32_t bytes) {
    assert(data != NULL);
    return (BitStream){.in = data, .limit = bytes * 8};
}

BitStream bit_stream_writer(uint8_t *data, int32_t bytes) {
    return (BitStream){.out = data, .limit = bytes * 8};
}

static int32_t bits_for(uint64_t value) {
    return value == 0 ? 0 : 64 - __builtin_clzll(value);
}

// Little-endian. Compilers turn each of these into one move.
static inline uint64_t load_word(const uint8_t *at) {
    return (uint64_t)at[0] | (uint64_t)at[1] << 8 | (uint64_t)at[2] << 16 | (uint64_t)at[3] << 24 |
           (uint64_t)at[4] << 32 | (uint64_t)at[5] << 40 | (uint64_t)at[6] << 48 |
           (uint64_t)at[7] << 56;
}

static inline void store_word(uint8_t *at, uint64_t word) {
    const uint8_t bytes[] = {(uint8_t)word,         (uint8_t)(word >> 8),  (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24), (uint8_t)(word >> 32), (uint8_t)(word >> 40),
                             (uint8_t)(word >> 48), (uint8_t)(word >> 56)};
    memcpy(at, bytes, sizeof bytes);
}

// For the end of a buffer, where a whole word does not fit.
static uint64_t load_bytes(const uint8_t *at, int32_t count) {
    uint8_t bytes[WORD_BYTES] = {0};
    return load_word(memcpy(bytes, at, (size_t)count));
}

static void store_bytes(uint8_t *at, uint64_t word, int32_t count) {
    uint8_t bytes[WORD_BYTES];
    store_word(bytes, word);
    memcpy(at, bytes, (size_t)count);
}

// The lowest bit goes first.
static inline uint32_t code_bits(BitStream *stream, uint32_t value, int32_t count) {
    if (count == 0 || !bit_stream_require(stream, count <= stream->limit - stream->position)) {
        return 0;
    }
    const uint32_t mask = UINT32_MAX >> (32 - count);
    const int32_t first = stream->position >> 3;
    const int32_t skipped = stream->position & 7;
    const int32_t room = (stream->limit >> 3) - first;
    stream->position += count;
    if (bit_stream_is_reading(stream)) {
        const uint8_t *at = &stream->in[first];
        return (uint32_t)((room >= WORD_BYTES ? load_word(at) : load_bytes(at, room)) >> skipped) &
               mask;
    }
    uint8_t *at = &stream->out[first];
    const uint64_t word = (uint64_t)(value & mask) << skipped | (skipped > 0 ? *at : 0);
    if (room >= WORD_BYTES) {
        store_word(at, word);
    } else {
        store_bytes(at, word, room);
    }
    return value & mask;
}

uint32_t bit_stream_bits(BitStream *stream, uint32_t value, int32_t count) {
    return code_bits(stream, value, count);
}

bool bit_stream_bool(BitStream *stream, bool value) {
    return code_bits(stream, value, 1) != 0;
}

int32_t bit_stream_int(BitStream *stream, int32_t value, int32_t low, int32_t high) {
    const uint32_t span = (uint32_t)high - (uint32_t)low;
    bit_stream_require(stream, bit_stream_is_reading(stream) || (value >= low && value <= high));
    const uint32_t offset =
        bit_stream_bits(stream, (uint32_t)value - (uint32_t)low, bits_for(span));
    return bit_stream_require(stream, offset <= span) ? (int32_t)(low + (int64_t)offset) : low;
}

uint32_t bit_stream_exp_golomb(BitStream *stream, uint32_t value, int32_t typical) {
    const uint64_t shifted = value + ((uint64_t)1 << typical);
    int32_t length = typical; // of `shifted`, without its leading one
    if (bit_stream_is_reading(stream)) {
        while (!bit_stream_bool(stream, false) && bit_stream_require(stream, length < 32)) {
            length++;
        }
    } else {
        length = bits_for(shifted) - 1;
        const int32_t zeros = length - typical;
        code_bits(stream, 0, zeros / 32 * 32);
        code_bits(stream, 1U << zeros % 32, zeros % 32 + 1);
    }
    const uint64_t result = ((uint64_t)1 << length | code_bits(stream, (uint32_t)shifted, length)) -
                            ((uint64_t)1 << typical);
    return bit_stream_require(stream, result <= UINT32_MAX) ? (uint32_t)result : 0;
}

int32_t bit_stream_count(BitStream *stream, int32_t value, int32_t typical, int32_t most) {
    const uint32_t count = bit_stream_exp_golomb(stream, (uint32_t)value, typical);
    return bit_stream_require(stream, count <= (uint32_t)most) ? (int32_t)count : 0;
}

int32_t bit_stream_signed(BitStream *stream, int32_t value, int32_t typical) {
    const uint32_t folded = value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1;
    const uint32_t coded = bit_stream_exp_golomb(stream, folded, typical + 1);
    return coded % 2 == 0 ? (int32_t)(coded / 2) : -(int32_t)(coded / 2) - 1;
}

void bit_stream_data(BitStream *stream, uint8_t *data, int32_t bytes) {
    for (int32_t i = 0; i < bytes; i++) {
        data[i] = (uint8_t)bit_stream_bits(stream, data[i], 8);
    }
}

void bit_stream_text(BitStream *stream, char *text, size_t size) {
    assert(size <= LONGEST_TEXT);
    if (!bit_stream_is_reading(stream)) {
        const int32_t length =
            bit_stream_count(stream, (int32_t)strlen(text), 3, (int32_t)size - 1);
        bit_stream_data(stream, (uint8_t *)text, length);
        return;
    }
    uint8_t raw[LONGEST_TEXT] = {0};
    bit_stream_data(stream, raw, bit_stream_count(stream, 0, 3, (int32_t)size - 1));
    text_copy(text, size, (const char *)raw);
}

void bit_stream_append(BitStream *stream, const uint8_t *data, int32_t bits) {
    BitStream source = bit_stream_reader(data, (bits + 7) / 8);
    for (; bits > 0; bits -= 32) {
        code_bits(stream, code_bits(&source, 0, MIN(bits, 32)), MIN(bits, 32));
    }
}
