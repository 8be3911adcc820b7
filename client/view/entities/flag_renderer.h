// Flags and their stands. `time` is any clock that runs steadily.
#pragma once

#include "client/view/entities/entity_art.h"
#include "shared/sim/state.h"

#define CARRIED_FLAG_HEIGHT 122.0F // of its top, in units above the carrier's centre

typedef struct {
    Team team; // TEAM_NONE for a neutral flag
    Colour colour;
    FlagState state;
    Vec2 stand;              // the flag's position when it is home
    Vec2 position, velocity; // a carried flag takes its carrier's
    float time_left;         // until a dropped flag goes home, from 1 to 0
} FlagLook;

// Its lamps are lit while the flag is home. Otherwise it shows the flag as a dashed outline.
void flag_draw_stand(const EntityArt *art, const Camera *camera, const FlagLook *flag);

// The pole stands 15 units below the position, as a tee does, and the cloth trails behind the
// motion. A carrier gets a ring, and a dropped flag a beam of light and a timer.
void flag_draw(const EntityArt *art, const Camera *camera, const FlagLook *flag, Seconds time);
