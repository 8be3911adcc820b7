// Bit-level serialisation. Each function reads or writes, depending on the stream, so a format is
// written once. After a failure later calls are harmless: check `failed` at the end.
#pragma once

#include "shared/base/common.h"

typedef struct {
    const uint8_t *in; // NULL when writing
    uint8_t *out;
    int32_t position, limit; // in bits
    bool failed;
} BitStream;

BitStream bit_stream_reader(const uint8_t *data, int32_t bytes);
BitStream bit_stream_writer(uint8_t *data, int32_t bytes);

static inline bool bit_stream_is_reading(const BitStream *stream) {
    return stream->in != NULL;
}

static inline int32_t bit_stream_bytes_used(const BitStream *stream) {
    return (stream->position + 7) / 8;
}

// Fails the stream unless `condition` holds. Returns false if the stream has failed.
static inline bool bit_stream_require(BitStream *stream, bool condition) {
    stream->failed = stream->failed || !condition;
    return !stream->failed;
}

// Each takes the value to write, which a reader ignores, and returns the value written or read.
// What is read always lies in the stated range, even on failure.

// Up to 32 bits.
uint32_t bit_stream_bits(BitStream *stream, uint32_t value, int32_t count);
bool bit_stream_bool(BitStream *stream, bool value);
int32_t bit_stream_int(BitStream *stream, int32_t value, int32_t low, int32_t high);

// An exponential Golomb code: `typical` + 1 bits below 2^typical, and two more for each doubling.
uint32_t bit_stream_exp_golomb(BitStream *stream, uint32_t value, int32_t typical);
int32_t bit_stream_count(BitStream *stream, int32_t value, int32_t typical, int32_t most);
int32_t bit_stream_signed(BitStream *stream, int32_t value, int32_t typical);

// These two work in place. Text that is read is made valid UTF-8 on one line.
void bit_stream_data(BitStream *stream, uint8_t *data, int32_t bytes);
void bit_stream_text(BitStream *stream, char *text, size_t size);

// Writes the first `bits` of what another writer wrote.
void bit_stream_append(BitStream *stream, const uint8_t *data, int32_t bits);
