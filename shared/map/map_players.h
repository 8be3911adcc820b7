// How many players a map suits.
#pragma once

#include "shared/map/map.h"

#define MAP_PLAYERS_PROPERTY "players"

enum { MAP_MOST_PLAYERS = 256 };

// For an arena, from the open space around its spawns, pickups and flags. It is even.
int32_t map_estimate_players(const Map *map);
