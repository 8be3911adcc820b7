// Splits text into grapheme clusters, which can be drawn separately.
#pragma once

#include "shared/base/common.h"

enum { GRAPHEME_SIZE = 96 };

// In most scripts, one character with its accents. Where letters join or run from right to left, a
// whole word or phrase, which the font has to shape as one.
typedef struct {
    char text[GRAPHEME_SIZE];
    uint32_t first;     // the character that chooses the font
    const char *script; // an ISO 15924 tag if it needs shaping, or else NULL
    bool right_to_left;
} Grapheme;

// Reads the grapheme at *cursor and moves past it. Returns false at the end of the text.
bool grapheme_next(const char **cursor, Grapheme *grapheme);
