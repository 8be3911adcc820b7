// The line at the bottom of the route editor that says which keys do what.
#pragma once

#include "client/screens/route_editor/edit_command.h"
#include "client/ui/ui.h"

void hint_bar_paint(const EditorView *view, const Ui *ui, Rect area, bool dragging,
                    bool timeline_focused);
