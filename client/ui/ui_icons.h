// The menus' small icons, drawn from lines so that they need no font and are sharp at any scale.
#pragma once

#include "client/ui/ui_painter.h"

typedef enum {
    UI_ICON_LEFT,
    UI_ICON_RIGHT,
    UI_ICON_UP,
    UI_ICON_DOWN,
    UI_ICON_CROSS,
    UI_ICON_TICK,
    UI_ICON_STAR,
    UI_ICON_LOCK,
    UI_ICON_MORE,
    UI_ICON_FOLDER,
    UI_ICON_PLAY,
    UI_ICON_PAUSE,
} UiIcon;

// Fits a square of side `size`. Its strokes overlap, so the colour should be solid.
void painter_ui_icon(const UiPainter *painter, UiIcon icon, Vec2 centre, float size, Colour colour);
