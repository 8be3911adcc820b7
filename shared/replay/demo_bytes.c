#include "replay/demo_bytes.h"

#include <string.h>

enum { LONGEST_NUMBER = 10 };

void tape_number(Tape *tape, uint64_t value) {
    if (tape->count + LONGEST_NUMBER > tape->capacity) {
        LIST_RESERVE(*tape, tape->count + LONGEST_NUMBER);
    }
    for (; value >= 0x80; value >>= 7) {
        tape->items[tape->count++] = (uint8_t)(value | 0x80);
    }
    tape->items[tape->count++] = (uint8_t)value;
}

void tape_signed(Tape *tape, int32_t value) {
    tape_number(tape, value < 0 ? ~((uint32_t)value << 1) : (uint32_t)value << 1);
}

void tape_data(Tape *tape, const void *data, size_t size) {
    if (size > 0) {
        LIST_RESERVE(*tape, tape->count + (int32_t)size);
        memcpy(tape->items + tape->count, data, size);
        tape->count += (int32_t)size;
    }
}

void tape_text(Tape *tape, const char *text) {
    tape_number(tape, strlen(text));
    tape_data(tape, text, strlen(text));
}

bool cursor_require(Cursor *cursor, bool condition) {
    cursor->failed = cursor->failed || !condition;
    return !cursor->failed;
}

uint64_t cursor_number(Cursor *cursor, uint64_t most) {
    uint64_t value = 0;
    for (int32_t shift = 0; cursor_require(cursor, cursor->at < cursor->end && shift < 64);
         shift += 7) {
        const uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80) {
            return cursor_require(cursor, value <= most) ? value : 0;
        }
    }
    return 0;
}

int32_t cursor_count(Cursor *cursor, int32_t most) {
    return (int32_t)cursor_number(cursor, (uint64_t)most);
}

int32_t cursor_signed(Cursor *cursor) {
    const uint64_t folded = cursor_number(cursor, UINT32_MAX);
    return folded % 2 == 0 ? (int32_t)(folded / 2) : -(int32_t)(folded / 2) - 1;
}

Cursor cursor_part(Cursor *cursor) {
    const uint64_t size = cursor_number(cursor, INT32_MAX);
    const uint8_t *start = cursor->at;
    if (cursor_require(cursor, size <= (uint64_t)(cursor->end - start))) {
        cursor->at += size;
    }
    return (Cursor){start, cursor->at, cursor->failed};
}
