// The mode in which the HUD's items are moved: dragged by the mouse, or nudged by keys or a pad.
#pragma once

#include "input/hands.h"
#include "view/hud/layout.h"
#include "view/hud/pen.h"

// A zeroed one is closed.
typedef struct {
    bool open, dragging;
    bool race; // as for layout_for
    HudSpot chosen;
    Vec2 grip;     // from the pointer to the middle of what is dragged
    Device device; // the last one used
} HudEditor;

// Changes `moved`, and may close the editor. `pen` is that of the view being edited.
void hud_editor_read(HudEditor *editor, const SDL_Event *event, const Pen *pen,
                     float pixels_per_point, HudPlaces *moved);

// In place of the HUD: a frame for every item, and the editor's own buttons.
void hud_editor_draw(const HudEditor *editor, const Pen *pen, const Layout *layout);
