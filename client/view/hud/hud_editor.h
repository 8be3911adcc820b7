// The mode in which the HUD's items are moved: dragged by the mouse, or nudged by keys or a pad.
#pragma once

#include "client/controls/input_state.h"
#include "client/ui/ui_painter.h"
#include "client/view/hud/hud_layout.h"

// A zeroed one is closed.
typedef struct {
    bool open, dragging;
    bool race; // as for hud_layout_make
    HudItem chosen;
    Vec2 drag_offset; // from the pointer to the middle of what is dragged
    Device device;    // the last one used
} HudEditor;

// Changes `moved`, and may close the editor. `painter` is that of the view being edited.
void hud_editor_read(HudEditor *editor, const SDL_Event *event, const UiPainter *painter,
                     float pixels_per_point, HudPositions *moved);

// In place of the HUD: a frame for every item, and the editor's own buttons.
void hud_editor_draw(const HudEditor *editor, const UiPainter *painter, const HudLayout *layout);
