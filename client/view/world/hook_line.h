// The line that shows a racer where their hook would land.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/platform/graphics/canvas.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/hook_preview.h"

// A zeroed one is hidden.
typedef struct {
    HookPreviewScene *scene; // owned; NULL until the line first shows
    HookPreview preview;     // without segments while it is hidden
    Vec2 hooked_tee;         // where the preview's tee is drawn
} HookLine;

// Once a frame. It stays hidden outside a race, and while the seat's tee cannot hook.
void hook_line_update(HookLine *line, const SeatContext *seat_context, bool is_wanted);
void hook_line_release(HookLine *line);

void hook_line_draw(const HookLine *line, Canvas *canvas, const Camera *camera);
