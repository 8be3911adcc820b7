// What all views draw with. It is borrowed, and must outlive them.
#pragma once

#include "figures/figures.h"
#include "graphics/font.h"

typedef struct {
    Canvas *canvas;
    Font *font;
    Figures *figures;
} Art;
