// The art of everything that moves: skins, animations, weapons, items, icons and effects. Each kind
// of entity has its own header and draw call, so the caller sets the drawing order. Draws take
// plain values in world units, and change only the sprite atlas.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/canvas.h"
#include "client/view/entities/team_palette.h"
#include "shared/base/error.h"
#include "shared/map/map.h"

typedef struct EntityArt EntityArt;

// Loads the shipped art, then the skins in `user_skins`, a folder that may be NULL or missing. A
// broken skin, animation or effect is skipped with an alert; it fails only without the default skin
// or a shipped sprite. The canvas is borrowed, and must outlive the result.
EntityArt *entity_art_create(Canvas *canvas, const char *user_skins, Error *error);
void entity_art_destroy(EntityArt *art);

// A skin that is added later replaces one with the same id. The first adds those of Teeworlds and
// DDNet. The second may be repeated, and then adds what is new in the folder.
void entity_art_add_installed_skins(EntityArt *art);
void entity_art_add_skins(EntityArt *art, const char *user_skins);

// A player's skin images load in the update after they are first drawn. After this call they load
// on a worker thread, and the default skin's are drawn meanwhile. Call it before the first draw.
void entity_art_load_in_background(EntityArt *art);
// As sprites_wait.
void entity_art_wait(EntityArt *art);

// Call once a frame, before drawing, with the camera's scaling factor.
void entity_art_update(EntityArt *art, float scale);
// For the menu, whose first frame should not wait for the art of a match.
void entity_art_update_gradually(EntityArt *art, float scale);

// As sprites_limit_scale.
void entity_art_limit_scale(const EntityArt *art, float max_scale);

// The canvas that it draws on.
Canvas *entity_art_canvas(const EntityArt *art);

// For text and markers that should match the sprites.
Colour weapon_colour(Weapon weapon);
Colour team_colour(const EntityArt *art, Team team);

// For a player's name: their team's colour, pale enough to read on a dark panel.
Colour team_name_colour(const EntityArt *art, Team team);

// Everything that shows a team takes its colour and its name from the art. A change of palette
// changes skin_revision.
void entity_art_set_team_palette(EntityArt *art, const TeamPalette *palette);

// For TEAM_RED or TEAM_BLUE.
const TeamColour *team_colour_info(const EntityArt *art, Team team);
