// The rules as a race map changes them: by its settings, and in its tune zones.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// The number of the tune zone at a point; 0 outside all.
int32_t map_zone_at(const Map *map, Vec point);

// Each returns `rules` if the map changes nothing, and otherwise `scratch`, filled.
const Rules *rules_in_zone(const Rules *rules, const Map *map, int32_t zone, Rules *scratch);

// For a player's tee, at its place in `state`. `rules` are the common ones.
const Rules *rules_for_tee(const Rules *rules, const Map *map, const State *state, PlayerId id,
                           Rules *scratch);

// A shot keeps the rules of the place where it began.
static inline const Rules *rules_for_shot(const Rules *rules, const Map *map,
                                          const Projectile *shot, Rules *scratch) {
    return shot->map_rules == 0 ? rules : rules_in_zone(rules, map, shot->map_rules - 1, scratch);
}

// The value of Projectile.map_rules for a shot that begins there in a race.
int32_t map_rules_at(const Map *map, Vec point);

// Every tuning at the largest size that it has anywhere on the map.
Rules rules_upper_bound(const Rules *rules, const Map *map);
