// The canvas, font and sprites that all views share. They are borrowed, and must outlive the views.
#pragma once

#include "client/platform/graphics/font.h"
#include "client/storage/prefs.h"
#include "client/view/entities/entity_art.h"

typedef struct {
    Canvas *canvas;
    Font *font;
    EntityArt *entity_art;
} RenderAssets;

// Call before drawing, and after the preferences have changed.
static inline void render_assets_follow_prefs(const RenderAssets *art, const Prefs *prefs) {
    entity_art_set_team_palette(art->entity_art,
                                team_palette_at(team_palette_index(prefs->team_colours)));
}
