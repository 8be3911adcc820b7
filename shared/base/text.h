// UTF-8 text in fixed buffers.
#pragma once

#include "base/common.h"

enum { TEXT_REPLACEMENT = 0xFFFD };

// Returns the character at *cursor and moves past it; 0 at the end, where it stays.
// A malformed byte reads as TEXT_REPLACEMENT.
uint32_t text_next(const char **cursor);

// Copies as many whole characters as fit, always terminated. The result is valid UTF-8 on one line:
// malformed bytes, control characters and direction overrides each become '?'.
void text_copy(char *out, size_t size, const char *text);

// Removes spaces from both ends, in place.
void text_trim(char *text);

// Removes the last character, if there is one.
void text_drop_last(char *text);

bool text_equal(const char *a, const char *b);
bool text_equal_ignoring_case(const char *a, const char *b);

// Appends formatted text to what `out` holds, cut to fit.
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

// Both accept the whole of `text` or nothing. Numbers are finite and use a decimal point.
bool text_to_int(const char *text, int64_t *value);
bool text_to_number(const char *text, double *value);
