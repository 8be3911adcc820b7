// The hill and the standings, which the server shares with every client part.
#pragma once

#include "hookline.h"

enum { HILL_WIDTH = 256, HILL_HEIGHT = 160, STANDINGS_ROWS = 10, BUTTON_RECORDS = 1 };

static const float HILL_TRAVEL_SECONDS = 3;

// The middle of the hill's bottom edge.
typedef struct {
    float x, y;
} Place;

typedef struct {
    int16_t player;
    int16_t seconds;       // on the hill, in this match
    int16_t longest_reign; // seconds in a row alone on it
} Standing;

typedef struct {
    Place place, next_place;
    float moves_at; // in match time
    int16_t holders;
    int16_t king; // the only holder, or HL_NOBODY
    int16_t row_count;
    Standing rows[STANDINGS_ROWS];
} Hill;

// It slides to its next place, starting and stopping gently.
static inline Place hill_place(const Hill *hill, float match_time) {
    const float time = hl_clamp((match_time - hill->moves_at) / HILL_TRAVEL_SECONDS, 0, 1);
    const float share = time * time * (3 - 2 * time);
    return (Place){hill->place.x + (hill->next_place.x - hill->place.x) * share,
                   hill->place.y + (hill->next_place.y - hill->place.y) * share};
}
