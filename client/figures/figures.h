// The art of everything that moves: skins, animations, weapons, items, icons and effects.
//
// Each kind of figure has its own header and draw call, so that the caller sets the order of the
// passes. Draws take plain values in world units and change nothing but the picture.
#pragma once

#include "base/error.h"
#include "graphics/camera.h"
#include "graphics/canvas.h"
#include "map/map.h"

typedef struct Figures Figures;

// Loads the shipped art, then the skins in `user_skins`, a folder that may be NULL or missing. A
// broken skin, animation or effect is skipped with an alert; it fails only without the default skin
// or a shipped sprite. The canvas is borrowed, and must outlive the result.
Figures *figures_create(Canvas *canvas, const char *user_skins, Error *error);
void figures_destroy(Figures *figures);

// A player's pictures load when they are first drawn. After this call they do so on a thread, and
// the default skin's are drawn meanwhile. Call it before the first draw.
void figures_load_in_background(Figures *figures);

// Call once a frame, before drawing, with the camera's scaling factor.
void figures_prepare(Figures *figures, float scale);
// For the menu, whose first frame should not wait for the art of a match.
void figures_prepare_gradually(Figures *figures, float scale);

// Identity colours, for text and marks that should match the figures.
Colour weapon_colour(Weapon weapon);
Colour team_colour(Team team);
