#include "shared/base/byte_stream.h"

#include <string.h>

enum { MAX_VARINT_BYTES = 10 };

void byte_writer_varint(ByteWriter *writer, uint64_t value) {
    if (writer->count + MAX_VARINT_BYTES > writer->capacity) {
        LIST_RESERVE(*writer, writer->count + MAX_VARINT_BYTES);
    }
    for (; value >= 0x80; value >>= 7) {
        writer->items[writer->count++] = (uint8_t)(value | 0x80);
    }
    writer->items[writer->count++] = (uint8_t)value;
}

void byte_writer_signed(ByteWriter *writer, int32_t value) {
    byte_writer_varint(writer, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
}

void byte_writer_bytes(ByteWriter *writer, const void *data, size_t size) {
    if (size > 0) {
        LIST_RESERVE(*writer, writer->count + (int32_t)size);
        memcpy(writer->items + writer->count, data, size);
        writer->count += (int32_t)size;
    }
}

void byte_writer_text(ByteWriter *writer, const char *text) {
    byte_writer_varint(writer, strlen(text));
    byte_writer_bytes(writer, text, strlen(text));
}

bool byte_reader_require(ByteReader *reader, bool condition) {
    reader->failed = reader->failed || !condition;
    return !reader->failed;
}

uint64_t byte_reader_varint(ByteReader *reader, uint64_t max) {
    uint64_t value = 0;
    for (int32_t shift = 0; byte_reader_require(reader, reader->at < reader->end && shift < 64);
         shift += 7) {
        const uint8_t byte = *reader->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return byte_reader_require(reader, value <= max) ? value : 0;
        }
    }
    return 0;
}

int32_t byte_reader_count(ByteReader *reader, int32_t max) {
    return (int32_t)byte_reader_varint(reader, (uint64_t)max);
}

int32_t byte_reader_signed(ByteReader *reader) {
    const uint64_t zigzag = byte_reader_varint(reader, UINT32_MAX);
    return zigzag % 2 == 0 ? (int32_t)(zigzag / 2) : -(int32_t)(zigzag / 2) - 1;
}

ByteReader byte_reader_slice(ByteReader *reader) {
    const uint64_t size = byte_reader_varint(reader, INT32_MAX);
    const uint8_t *start = reader->at;
    if (byte_reader_require(reader, size <= (uint64_t)(reader->end - start))) {
        reader->at += size;
    }
    return (ByteReader){start, reader->at, reader->failed};
}
