// Picks the maps to vote on after a match, from the rotation and the shipped maps.
#pragma once

#include "server/config/rotation_loader.h"
#include "server/config/shipped_maps.h"
#include "server/game/game.h"

// What is known of the shipped maps. They are read once, on a worker, when first needed.
typedef struct {
    RotationLoader *loader;
    bool listed;
    ShippedMaps maps;
    int32_t read; // how many of those
} MapChoices;

MapChoices map_choices_make(bool threaded);
void map_choices_release(MapChoices *choices);

// Call each tick until it returns true: the shipped maps have been read.
bool map_choices_prepare(MapChoices *choices);

// Fills in the vote's maps and its default: the rotation's next map if there is one, or else the
// best other map if the maps are to vary.
void map_choices_fill(const MapChoices *choices, const Game *game, const ServerConfig *config,
                      NextMatchMessage *vote);
