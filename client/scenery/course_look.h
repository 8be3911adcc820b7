// How each kind of race tile looks. Kinds differ in pattern or glyph, not only in colour.
#pragma once

#include "map/map.h"
#include "scenery/glyphs.h"

// A MarkKind, or else plain freeze.
enum { LOOK_FREEZE = MARK_KIND_COUNT, LOOK_COUNT };

typedef enum {
    PATTERN_NONE, // the glyph alone
    PATTERN_PLAIN,
    PATTERN_FROST,
    PATTERN_CHEQUER,
    PATTERN_STRIPES,
    PATTERN_RIPPLES,
    PATTERN_MESH,
} Pattern;

typedef struct {
    uint32_t colour;
    float opacity;
    Pattern pattern;
    Glyph glyph;
} CourseLook;

const CourseLook *course_look(int32_t look);

// Its kind's, or for a switch or a door its number's, so that those which belong together match.
Colour course_colour(const Mark *mark);
