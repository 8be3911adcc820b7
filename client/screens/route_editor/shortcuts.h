// The route editor's keyboard and gamepad shortcuts, which work wherever the focus is.
#pragma once

#include "client/screens/route_editor/edit_command.h"
#include "client/ui/ui.h"

// A zeroed one is ready.
typedef struct {
    Vec2 pan_keys, stick;
    float triggers[2];  // left and right
    Seconds held_since; // of the pad's held direction
    int32_t stride;     // how far an arrow key moves in this frame
} Shortcuts;

// Each frame: begin, pass in each of the UI's events, and then read the triggers.
void shortcuts_begin_frame(Shortcuts *shortcuts, const Ui *ui);
EditCommands shortcuts_read_event(Shortcuts *shortcuts, const EditorView *view, Ui *ui,
                                  const SDL_Event *event);
EditCommands shortcuts_read_triggers(const Shortcuts *shortcuts, const EditorView *view, float dt);

// The right stick pans the map, unless it is aiming.
Vec2 shortcuts_pan(const Shortcuts *shortcuts, const Selection *selection);
