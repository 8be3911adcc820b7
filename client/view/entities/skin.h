// How a tee looks. docs/skins.md describes the files.
#pragma once

#include "client/view/entities/entity_art.h"
#include "client/view/entities/skin_part.h"

// What a player chooses. A zeroed one is the default skin, and so is any name that is unknown here.
typedef struct {
    char skin[SKIN_NAME_SIZE];
    char parts[PART_COUNT][SKIN_NAME_SIZE]; // another skin to take the part from, or empty
    Colour colours[PART_COUNT];             // with zero alpha, the skin's own
} TeeLook;

// A look with its names resolved: a plain value, valid for the EntityArt that made it.
typedef struct {
    int32_t base;                // the skin whose animations play
    int32_t sources[PART_COUNT]; // the skin that each part comes from
    Colour colours[PART_COUNT];
    Team team;
} TeeSkin;

// Call when a look or a team changes, not each frame. Red and blue override the colours.
TeeSkin skin_resolve(const EntityArt *art, const TeeLook *look, Team team);

// The skins to choose from, the default first.
int32_t skin_count(const EntityArt *art);
const char *skin_name(const EntityArt *art, int32_t index);
