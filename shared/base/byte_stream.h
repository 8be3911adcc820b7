// Writes and reads varints and texts, for demos and mod packages. They take whole bytes, which
// compress well.
#pragma once

#include "shared/base/memory.h"

typedef LIST(uint8_t) ByteWriter;

// A varint has seven bits a byte, the lowest first. A signed one is zigzag-coded.
void byte_writer_varint(ByteWriter *writer, uint64_t value);
void byte_writer_signed(ByteWriter *writer, int32_t value);
void byte_writer_bytes(ByteWriter *writer, const void *data, size_t size);
void byte_writer_text(ByteWriter *writer, const char *text);

// After a failure, every read gives 0 or nothing.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} ByteReader;

static inline bool byte_reader_has_more(const ByteReader *reader) {
    return !reader->failed && reader->at < reader->end;
}

// Fails the reader unless `condition` holds. Returns false if it has failed.
bool byte_reader_require(ByteReader *reader, bool condition);

uint64_t byte_reader_varint(ByteReader *reader, uint64_t max);
int32_t byte_reader_count(ByteReader *reader, int32_t max);
int32_t byte_reader_signed(ByteReader *reader);

// Reads a length, and returns a reader for that many bytes.
ByteReader byte_reader_slice(ByteReader *reader);
