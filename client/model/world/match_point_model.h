// Match point as one player sees it, for the HUD and the sounds.
#pragma once

#include "client/model/world/model.h"

// A side is a team or, without teams, a player. A zeroed one has no side at match point.
typedef struct {
    bool is_ours;   // the player's own side is at match point
    int32_t rivals; // how many other sides are
    PlayerId rival; // if there are any, a player of the first
} MatchPoint;

// There is none under a mod's rules, which may score in any way.
MatchPoint match_point_for(const Model *model, PlayerId self);

static inline bool match_point_is_reached(MatchPoint point) {
    return point.is_ours || point.rivals > 0;
}

// Whether a side has reached it since `before`.
static inline bool match_point_is_new(MatchPoint now, MatchPoint before) {
    return (now.is_ours && !before.is_ours) || now.rivals > before.rivals;
}
