// The colours that the two teams can be shown in, and the words for them. The rules, the wire and
// stored files know only TEAM_RED and TEAM_BLUE.
#pragma once

#include "shared/map/map.h"

enum { TEAM_PALETTE_COUNT = 4 };

typedef struct {
    uint32_t rgb;
    const char *title; // as in "Red wins"
    const char *word;  // as in "the red flag"
} TeamColour;

typedef struct {
    const char *name; // stored in the preferences, so it must not change
    const char *title, *purpose;
    TeamColour red, blue;
} TeamPalette;

// The default is the first.
const TeamPalette *team_palette_at(int32_t index);

// That of the default for a name that is unknown.
int32_t team_palette_index(const char *name);
