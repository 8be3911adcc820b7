// The numbers and texts that a demo is made of. They take whole bytes, which compress well.
#pragma once

#include "base/memory.h"

typedef LIST(uint8_t) Tape;

// Seven bits a byte, the lowest first.
void tape_number(Tape *tape, uint64_t value);
void tape_signed(Tape *tape, int32_t value);
void tape_data(Tape *tape, const void *data, size_t size);
void tape_text(Tape *tape, const char *text);

// A failure sticks, and what is taken after it is 0 or empty.
typedef struct {
    const uint8_t *at, *end;
    bool failed;
} Cursor;

static inline bool cursor_has_more(const Cursor *cursor) {
    return !cursor->failed && cursor->at < cursor->end;
}

// Fails the cursor unless `condition` holds, and returns whether all is well.
bool cursor_require(Cursor *cursor, bool condition);

uint64_t cursor_number(Cursor *cursor, uint64_t most);
int32_t cursor_count(Cursor *cursor, int32_t most);
int32_t cursor_signed(Cursor *cursor);

// A count of bytes, and then those.
Cursor cursor_part(Cursor *cursor);
