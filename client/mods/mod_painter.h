// Turns a client part's draw calls into a draw list, clipped to the viewport, and charges fuel for
// what they will cost to render.
#pragma once

#include "client/mods/mod_assets.h"
#include "client/mods/mod_view.h"
#include "client/view/world/render_assets.h"

enum { MOD_HUD_HEIGHT = 1080 };

// For one mod in one viewport in one frame. Set the first four, and zero the rest.
typedef struct {
    const RenderAssets *art; // its font is the one for untrusted text
    const ModAssets *assets;
    const ModView *view;
    int32_t view_count;
    DrawList *list;    // NULL outside a draw call
    Rect visible;      // in the mod's units
    float scale;       // pixels for each of them
    const void *batch; // what the last draw used
    int32_t draws, text_bytes;
} ModPainter;

// The draws that follow go to `list`, which may be NULL.
void mod_painter_use_world_units(ModPainter *painter, DrawList *list);
void mod_painter_use_hud_units(ModPainter *painter, DrawList *list);

// Handles MOD_GROUP_DRAWING, but for load_image. Returns what there is too much of, such as
// "draws", if the call is dropped, and otherwise NULL.
const char *mod_painter_draw(ModPainter *painter, ModCall *call);

static inline Colour colour_of_rgba(uint32_t rgba) {
    return (Colour){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8),
                    (uint8_t)rgba};
}
