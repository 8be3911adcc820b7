// The numbers and texts that a demo is made of. They take whole bytes, which compress well.
#pragma once

#include "shared/base/memory.h"

typedef LIST(uint8_t) ByteWriter;

// Seven bits a byte, the lowest first.
void byte_writer_varint(ByteWriter *writer, uint64_t value);
void byte_writer_signed(ByteWriter *writer, int32_t value);
void byte_writer_bytes(ByteWriter *writer, const void *data, size_t size);
void byte_writer_text(ByteWriter *writer, const char *text);

// A failure sticks, and what is taken after it is 0 or empty.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} ByteReader;

static inline bool byte_reader_has_more(const ByteReader *reader) {
    return !reader->failed && reader->at < reader->end;
}

// Fails the cursor unless `condition` holds, and returns whether all is well.
bool byte_reader_require(ByteReader *reader, bool condition);

uint64_t byte_reader_varint(ByteReader *reader, uint64_t max);
int32_t byte_reader_count(ByteReader *reader, int32_t max);
int32_t byte_reader_signed(ByteReader *reader);

// A count of bytes, and then those.
ByteReader byte_reader_slice(ByteReader *reader);
