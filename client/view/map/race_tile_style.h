// How each kind of race tile looks. Kinds differ in pattern or icon, not only in colour.
#pragma once

#include "client/view/map/race_tile_icons.h"
#include "shared/map/map.h"

// A MarkKind, or else plain freeze.
enum { RACE_TILE_STYLE_FREEZE = MARK_KIND_COUNT, RACE_TILE_STYLE_COUNT };

typedef enum {
    PATTERN_NONE, // the icon alone
    PATTERN_PLAIN,
    PATTERN_FROST,
    PATTERN_CHEQUER,
    PATTERN_STRIPES,
    PATTERN_RIPPLES,
    PATTERN_MESH,
} TilePattern;

typedef struct {
    uint32_t colour;
    float opacity;
    TilePattern pattern;
    TileIcon icon;
    bool is_crossed_out; // it takes away or forbids what its icon shows
    bool is_on_walls;    // it means something only in a wall, and is painted over it
} RaceTileStyle;

const RaceTileStyle *race_tile_style(int32_t style_id);

Colour switch_colour(int32_t number);

// Its kind's, or for a switch or a door its number's, so that those which belong together match.
Colour race_tile_colour(const Mark *mark);
