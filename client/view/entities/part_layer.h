// One part of a tee, placed and coloured, and the ways to draw it. Private to this folder.
#pragma once

#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/skin.h"

typedef struct {
    PartPicture picture;
    Transform transform;
    Colour colour;
    SkinFormat format;
    Sprite shading[2]; // of a body
    Sprite snout;      // of a face
    // Multiplying cannot tint a picture that has its own colours, so its grey copy is drawn over
    // it.
    Sprite grey;
    Colour grey_colour;
} PartLayer;

// Until a classic part has loaded, and if it is damaged or an almost invisible body, the layer has
// the default skin's part.
PartLayer part_layer(const EntityArt *art, const TeeSkin *skin, SkinPart part, Transform transform);
PartLayer face_layer(const EntityArt *art, const TeeSkin *skin, Face face, Transform transform);

// Mixes in `tint` by its alpha.
void part_layer_tint(PartLayer *layer, Colour tint, float opacity);
// Mixes in the outline's colour.
void part_layer_darken(PartLayer *layer, float amount);

void part_layer_draw_silhouette(const EntityArt *art, const PartLayer *layer, Colour colour);
// `edge` is COLOUR_OUTLINE at any opacity, or else replaces a classic part's own outline too.
void part_layer_draw_outline(const EntityArt *art, const PartLayer *layer, Colour edge);
void part_layer_draw_fill(const EntityArt *art, const PartLayer *layer);
void part_layer_draw_shading(const EntityArt *art, const PartLayer *layer);

// The outline, the fill and the shading.
void part_layer_draw(const EntityArt *art, const PartLayer *layer);
