// The art of everything that moves: skins, animations, weapons, items, icons and effects.
//
// Each kind of figure has its own header and draw call, so that the caller sets the order of the
// passes. Draws take plain values in world units and change nothing but the picture.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/canvas.h"
#include "shared/base/error.h"
#include "shared/map/map.h"

typedef struct EntityArt EntityArt;

// Loads the shipped art, then the skins in `user_skins`, a folder that may be NULL or missing. A
// broken skin, animation or effect is skipped with an alert; it fails only without the default skin
// or a shipped sprite. The canvas is borrowed, and must outlive the result.
EntityArt *entity_art_create(Canvas *canvas, const char *user_skins, Error *error);
void entity_art_destroy(EntityArt *entity_art);

// A player's pictures load when they are first drawn. After this call they do so on a thread, and
// the default skin's are drawn meanwhile. Call it before the first draw.
void entity_art_load_in_background(EntityArt *entity_art);

// Call once a frame, before drawing, with the camera's scaling factor.
void entity_art_update(EntityArt *entity_art, float scale);
// For the menu, whose first frame should not wait for the art of a match.
void entity_art_update_gradually(EntityArt *entity_art, float scale);

// The canvas that it draws on.
Canvas *entity_art_canvas(const EntityArt *entity_art);

// Identity colours, for text and marks that should match the figures.
Colour weapon_colour(Weapon weapon);
Colour team_colour(Team team);
