// The route editor's timeline: a ruler, a row of bars for each key track, and a scroll bar. This
// file has its layout, and what the mouse does there. Lengths are in UI units.
#pragma once

#include "client/screens/route_editor/edit_command.h"
#include "client/ui/ui.h"

#define RULER_HEIGHT 24.0F

typedef enum {
    TIMELINE_DRAG_NONE,
    TIMELINE_DRAG_RULER,
    TIMELINE_DRAG_GAP, // between presses; moving the mouse adds one
    TIMELINE_DRAG_PRESS,
    TIMELINE_DRAG_SCROLL_BAR,
} TimelineDrag;

typedef struct {
    Rect area;
    float first, shown; // the visible steps
    bool has_focus, shows_focus;
    TimelineDrag drag;
    float dragged_from;  // x
    int32_t drag_offset; // steps from the pointer to the handle
} TimelinePane;

TimelinePane timeline_pane_make(void);

EditCommands timeline_pane_input(TimelinePane *pane, const EditorView *view, Ui *ui);

void timeline_pane_zoom(TimelinePane *pane, const Route *route, float factor, float around_step);
void timeline_pane_show_playhead(TimelinePane *pane, const EditorView *view);

// Scrolls and zooms in as far as is needed to show only steps that the route has.
void timeline_pane_clamp(TimelinePane *pane, const Route *route);

// The ruler and the rows, without the tracks' names and the scroll bar.
Rect timeline_pane_grid(const TimelinePane *pane);
Rect timeline_pane_row(const TimelinePane *pane, KeyTrack track);
Rect timeline_pane_bar(const TimelinePane *pane, KeyTrack track, const Press *press);
Rect timeline_pane_scroll_bar(const TimelinePane *pane);

// Where that step begins.
float timeline_pane_x(const TimelinePane *pane, float step);
