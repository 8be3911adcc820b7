#include "shared/replay/demo/demo_bytes.h"

#include <string.h>

enum { LONGEST_NUMBER = 10 };

void byte_writer_varint(ByteWriter *tape, uint64_t value) {
    if (tape->count + LONGEST_NUMBER > tape->capacity) {
        LIST_RESERVE(*tape, tape->count + LONGEST_NUMBER);
    }
    for (; value >= 0x80; value >>= 7) {
        tape->items[tape->count++] = (uint8_t)(value | 0x80);
    }
    tape->items[tape->count++] = (uint8_t)value;
}

void byte_writer_signed(ByteWriter *tape, int32_t value) {
    byte_writer_varint(tape, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
}

void byte_writer_bytes(ByteWriter *tape, const void *data, size_t size) {
    if (size > 0) {
        LIST_RESERVE(*tape, tape->count + (int32_t)size);
        memcpy(tape->items + tape->count, data, size);
        tape->count += (int32_t)size;
    }
}

void byte_writer_text(ByteWriter *tape, const char *text) {
    byte_writer_varint(tape, strlen(text));
    byte_writer_bytes(tape, text, strlen(text));
}

bool byte_reader_require(ByteReader *cursor, bool condition) {
    cursor->failed = cursor->failed || !condition;
    return !cursor->failed;
}

uint64_t byte_reader_varint(ByteReader *cursor, uint64_t most) {
    uint64_t value = 0;
    for (int32_t shift = 0; byte_reader_require(cursor, cursor->at < cursor->end && shift < 64);
         shift += 7) {
        const uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return byte_reader_require(cursor, value <= most) ? value : 0;
        }
    }
    return 0;
}

int32_t byte_reader_count(ByteReader *cursor, int32_t most) {
    return (int32_t)byte_reader_varint(cursor, (uint64_t)most);
}

int32_t byte_reader_signed(ByteReader *cursor) {
    const uint64_t folded = byte_reader_varint(cursor, UINT32_MAX);
    return folded % 2 == 0 ? (int32_t)(folded / 2) : -(int32_t)(folded / 2) - 1;
}

ByteReader byte_reader_slice(ByteReader *cursor) {
    const uint64_t size = byte_reader_varint(cursor, INT32_MAX);
    const uint8_t *start = cursor->at;
    if (byte_reader_require(cursor, size <= (uint64_t)(cursor->end - start))) {
        cursor->at += size;
    }
    return (ByteReader){start, cursor->at, cursor->failed};
}
