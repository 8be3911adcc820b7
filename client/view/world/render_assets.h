// The canvas, font and sprites that all views share. They are borrowed, and must outlive the views.
#pragma once

#include "client/platform/graphics/font.h"
#include "client/view/entities/entity_art.h"

typedef struct {
    Canvas *canvas;
    Font *font;
    EntityArt *entity_art;
} RenderAssets;
