// What the parts of the route editor share. Private to this folder. Lengths are in a pen's units.
#pragma once

#include "client/screens/route_editor/route_editor.h"
#include "client/ui/widgets.h"
#include "client/view/map/map_renderer.h"
#include "client/view/world/ghost_view.h"

#define SIDE_WIDTH 260.0F
#define HANDLE_REACH 84.0F // from a press on the chart to what aims it
#define ZOOM_NOTCH 1.25F

enum { NEW_PRESS_STEPS = 6 };

// The part of the selected press that is being changed.
typedef enum {
    HANDLE_NONE,
    HANDLE_WHOLE,
    HANDLE_START,
    HANDLE_END,
    HANDLE_AIM,
    HANDLE_WEAPON
} EditHandle;

// What the held mouse button is doing.
typedef enum { DRAG_NONE, DRAG_MAP, DRAG_AIM, DRAG_RULER, DRAG_GAP, DRAG_PRESS, DRAG_VIEW } Drag;

typedef struct {
    Rect header, chart, side, tools, timeline, hints;
} EditorLayout;

struct RouteEditor {
    RenderAssets art;
    Map *map;
    Route *route;
    Ui *ui; // while it runs
    EditorLayout panes;
    Seconds now;
    float dt;
    EditorResult wish;
    bool asking, was_asking; // the second as of the last frame

    // The playhead: how many steps have been taken.
    int32_t step;
    bool playing;
    int32_t slowness; // the speed is halved this many times
    float owed;       // part of a step

    PressId selected; // its lane is the cursor's, even with no press
    bool carries;     // later keys move with a press
    EditHandle grip;
    KeyTracks gripped; // as it was when the grip was taken
    Drag drag;
    Vec2 dragged_from;
    int32_t drag_offset; // steps from the pointer to what it holds

    // The chart.
    MapRenderer *map_renderer; // NULL without a map
    Vec2 centre;
    float zoom; // to a world unit
    Camera camera;
    GhostView cast[MAX_PLAYERS];
    GhostView shadow; // the original's tee
    int32_t posed_at; // the step

    // The timeline.
    float first, shown; // steps
    bool has_focus;

    // Keys and pad.
    int32_t stride; // of this frame's step
    Seconds leaning_since;
    Vec2 pan_keys, stick;
    float triggers[2];
    Scroll splits;
};

typedef struct {
    const char *name, *letter;
    uint32_t colour;
} KeyTrackStyle;

extern const KeyTrackStyle LANE_LOOKS[TRACK_COUNT];

// --- actions.c: what any device can ask for

const Presses *lane_presses(const RouteEditor *editor, KeyTrack lane);
const Press *selected_press(const RouteEditor *editor); // may be NULL
bool can_edit(const RouteEditor *editor);

// Moves the playhead, and keeps it in sight.
void go_to_step(RouteEditor *editor, int32_t step);
void toggle_playing(RouteEditor *editor);
void play_on(RouteEditor *editor, float steps);

// Selects whatever is down on that lane at the playhead.
void select_at_playhead(RouteEditor *editor, KeyTrack lane);
void select_press(RouteEditor *editor, PressId id);
void select_neighbour(RouteEditor *editor, int32_t way);

// On the cursor's lane at the playhead. Where the key is down already, it cuts that press in two.
void add_press(RouteEditor *editor, int32_t steps);
void delete_press(RouteEditor *editor);

// A grip's value is a step, an angle or a weapon. Changes are one undo until it is let go.
void grip_take(RouteEditor *editor, EditHandle grip);
int32_t grip_value(const RouteEditor *editor);
void grip_set(RouteEditor *editor, int32_t value);
void grip_let_go(RouteEditor *editor);

void undo_edit(RouteEditor *editor);
void redo_edit(RouteEditor *editor);
void choose_next_mate(RouteEditor *editor);
void try_to_leave(RouteEditor *editor);

// --- The panes

void chart_prepare(RouteEditor *editor, const UiPainter *painter);
void chart_run(RouteEditor *editor);
void chart_zoom(RouteEditor *editor, float factor);
void chart_fit(RouteEditor *editor);
void chart_keep_in_sight(RouteEditor *editor);

// False unless the selected press has an aim to drag.
bool chart_find_handle(const RouteEditor *editor, Vec2 *handle);

void actors_dress(RouteEditor *editor);
void actors_draw(RouteEditor *editor);

void roll_run(RouteEditor *editor);
void roll_zoom(RouteEditor *editor, float factor, float around_step);
void roll_keep_in_sight(RouteEditor *editor);

// Halfway down the lane, where that step begins.
Vec2 roll_point(const RouteEditor *editor, KeyTrack lane, int32_t step);

void header_run(RouteEditor *editor);
void tools_run(RouteEditor *editor);
void side_run(RouteEditor *editor);
void question_run(RouteEditor *editor);

// Before the panes, and for the timeline while it has the focus.
void shortcuts_run(RouteEditor *editor);
void cursor_run(RouteEditor *editor);
void hints_draw(const RouteEditor *editor);

// What the lap's clock shows after that many steps.
LapText clock_text(const RouteEditor *editor, int32_t step);
