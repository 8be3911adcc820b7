// Picks the maps to vote on after a match, from the rotation and the shipped maps.
#pragma once

#include "server/config/rotation_loader.h"
#include "server/game/game.h"

typedef struct {
    char name[MAP_NAME_SIZE];
    MapModes modes;  // zero if it cannot be read
    int32_t players; // that it is made for
} ShippedMap;

// What is known of the shipped maps. They are read once, on a worker, when first needed.
typedef struct {
    RotationLoader *loader;
    bool listed;
    LIST(ShippedMap) maps;
    int32_t read; // how many of those
} MapChoices;

MapChoices map_choices_make(bool threaded);
void map_choices_release(MapChoices *choices);

// Call each tick until it returns true: the shipped maps have been read.
bool map_choices_prepare(MapChoices *choices);

// Fills in the vote's maps and its default, which is the rotation's next map if there is one.
void map_choices_fill(const MapChoices *choices, const Game *game, const ServerConfig *config,
                      NextMatchMessage *vote);
