// What all views draw with. It is borrowed, and must outlive them.
#pragma once

#include "client/platform/graphics/font.h"
#include "client/view/entities/entity_art.h"

typedef struct {
    Canvas *canvas;
    Font *font;
    EntityArt *entity_art;
} RenderAssets;
