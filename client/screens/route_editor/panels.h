// The route editor's buttons, its list of splits, and its dialog.
#pragma once

#include "client/screens/route_editor/edit_command.h"
#include "client/ui/ui.h"

#define SIDE_WIDTH 260.0F

EditCommands header_panel_input(const EditorView *view, Ui *ui, Rect area);

// Between the map and the timeline.
EditCommands toolbar_input(const EditorView *view, Ui *ui, Rect area);

// Beside the map: the splits, and the map's zoom buttons.
EditCommands side_panel_input(const EditorView *view, Ui *ui, Rect area, Scroll *splits);

// Over the map, if the run cannot be edited.
void read_only_notice_paint(const Route *route, const Ui *ui, Rect map_area);

typedef enum {
    UNSAVED_NO_ANSWER,
    UNSAVED_SAVE,
    UNSAVED_KEEP_EDITING,
    UNSAVED_DISCARD
} UnsavedAnswer;

// Asks what to do with unsaved edits.
UnsavedAnswer unsaved_dialog_input(Ui *ui);
