// UTF-8 text in fixed buffers.
#pragma once

#include "shared/base/common.h"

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

// Turns an English identifier such as "air-jump" or "killing_spree" into "Air jump", in place.
void text_make_title(char *text);

bool text_equal(const char *a, const char *b);
// In any alphabet, and whether accents are composed or not.
bool text_equal_ignoring_case(const char *a, const char *b);

// What that compares, cut to fit: for hashing and searching.
void text_fold_case(char *out, size_t size, const char *text);

// Appends formatted text to what `out` holds, cut to fit.
void text_append(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

// Both accept the whole of `text` or nothing. Numbers are finite and use a decimal point.
bool text_to_int(const char *text, int64_t *value);
bool text_to_number(const char *text, double *value);

// Copies the first word of `*cursor`, or what stands between double quotes there, and moves past it
// and the spaces after it.
void text_take_word(const char **cursor, char *word, size_t size);

// Lower-case digits; `out` needs 2 * size + 1 bytes. The second takes exactly that or fails.
void hex_encode(char *out, const uint8_t *bytes, size_t size);
bool hex_decode(const char *text, uint8_t *bytes, size_t size);

// Levenshtein distance, over the first 63 bytes of each.
int32_t text_edit_distance(const char *a, const char *b);

// Finds the closest match for a misspelt word. Start with `{.typed = word}`, and consider each
// choice.
typedef struct {
    const char *typed;
    const char *nearest; // NULL until a choice has been considered
    int32_t distance;
} SpellingHint;

void spelling_hint_consider(SpellingHint *hint, const char *choice);
