// How each kind of race tile looks. Kinds differ in pattern or icon, not only in colour.
#pragma once

#include "client/view/map/race_tile_icons.h"
#include "shared/map/map.h"

// A MarkKind, or else plain freeze.
enum { RACE_TILE_STYLE_FREEZE = MARK_KIND_COUNT, RACE_TILE_STYLE_COUNT };

// What a kind is drawn as, unless the player wants plain symbols. mark_shaders.c paints the still
// part of each, and mark_objects.c draws its sprites.
typedef enum {
    FAMILY_GATE,    // an arch with a banner
    FAMILY_BANNER,  // bunting, and a flag on a pole
    FAMILY_ICE,     // ice water or clear ice
    FAMILY_CRYSTAL, // dark, sharp ice
    FAMILY_SLUSH,
    FAMILY_WARMTH, // a glow around a fire
    FAMILY_WIND,   // gusts, and geysers on a floor
    FAMILY_SPRING,
    FAMILY_PORTAL, // a dark opening of any shape, with a swirl
    FAMILY_EXIT,   // an empty ring
    FAMILY_OVAL,   // a swirl that fills its region
    FAMILY_SWITCH, // a lever or a pad
    FAMILY_DOOR,
    FAMILY_BARRIER,
    FAMILY_FIELD,   // rays between two emitters, and an emblem
    FAMILY_ZONE,    // a dashed outline and an emblem
    FAMILY_PANEL,   // its pattern on a wall, and an emblem
    FAMILY_MACHINE, // see machine_renderer.h
    FAMILY_COUNT
} MarkFamily;

// Whether its main sprite goes on a floor, if its region has one.
static inline bool mark_family_stands(MarkFamily family) {
    return family == FAMILY_GATE || family == FAMILY_BANNER || family == FAMILY_WARMTH ||
           family == FAMILY_SWITCH;
}

static inline bool mark_family_has_emblem(MarkFamily family) {
    return family == FAMILY_FIELD || family == FAMILY_ZONE || family == FAMILY_PANEL;
}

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
    MarkFamily family;
    uint32_t colour;
    float opacity;
    TilePattern pattern;
    TileIcon icon;
    bool is_crossed_out; // it takes away or forbids what its icon shows
    bool is_on_walls;    // it means something only in a wall, and is painted over it
    bool matches_exit;   // its number leads somewhere, and chooses its colour
} RaceTileStyle;

const RaceTileStyle *race_tile_style(int32_t style_id);

Colour switch_colour(int32_t number);

// Its kind's, or for a switch or a door its number's, so that those which belong together match.
Colour race_tile_colour(const Mark *mark);

// The same, but a teleporter has the colour of its exit. Plain symbols keep their kind's.
Colour mark_colour(const Mark *mark);
