// What the arrow keys, Tab, Enter and their gamepad buttons do while the timeline has the focus.
#pragma once

#include "client/screens/route_editor/shortcuts.h"

EditCommands timeline_keys_input(const Shortcuts *shortcuts, const EditorView *view, Ui *ui);
