// How a tee looks. docs/skins.md describes the files.
#pragma once

#include "client/view/entities/entity_art.h"
#include "client/view/entities/skin_origin.h"
#include "client/view/entities/skin_part.h"

// What a player chooses, by the ids of skin_id.h. A zeroed one is the default skin, and so is a
// skin that is unknown here.
typedef struct {
    char skin[SKIN_NAME_SIZE];
    char parts[PART_COUNT][SKIN_NAME_SIZE]; // another skin to take the part from, or empty
    Colour colours[PART_COUNT];             // with zero alpha, the skin's own
    Colour fallback_body, fallback_feet;    // for an unknown skin; with zero alpha, the default's
} TeeLook;

// A look with its names resolved: a plain value, valid for the EntityArt that made it.
typedef struct {
    int32_t base;                // the skin whose animations and effects play
    int32_t sources[PART_COUNT]; // the skin that each part comes from
    Colour colours[PART_COUNT];  // which multiply the pictures
    bool uses_grey[PART_COUNT];  // the grey copy of a classic part
    Team team;
} TeeSkin;

// Call when a look, a team or skin_revision changes. A team's colour overrides the look's.
TeeSkin skin_resolve(const EntityArt *art, const TeeLook *look, Team team);

// The colour that the part appears in. That of an untinted classic part is known once it has been
// drawn, and is white until then.
Colour skin_main_colour(const EntityArt *art, const TeeSkin *skin, SkinPart part);

// The skins to choose from. The shipped ones, which every player has, come first, the default
// before all.
int32_t skin_count(const EntityArt *art);
int32_t skin_shipped_count(const EntityArt *art);
const char *skin_id(const EntityArt *art, int32_t index);
const char *skin_title(const EntityArt *art, int32_t index); // its whole name, for showing
SkinOrigin skin_origin(const EntityArt *art, int32_t index);

// The index of the skin that is shown for that id, or -1 if there is none.
int32_t skin_find(const EntityArt *art, const char *id);

// Changes whenever a skin is added or replaced, and with the team palette.
uint32_t skin_revision(const EntityArt *art);
