// The route editor's map: its camera, and what the mouse does there. Lengths are in UI units.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/screens/route_editor/edit_command.h"
#include "client/ui/ui.h"

#define MARKER_RADIUS 8.0F
#define AIM_HANDLE_DISTANCE 84.0F // from its press's marker

typedef enum { MAP_DRAG_NONE, MAP_DRAG_PAN, MAP_DRAG_AIM } MapDrag;

typedef struct {
    Vec2 centre;   // in the world
    float zoom;    // UI units to a world unit
    Camera camera; // as of the last update
    MapDrag drag;
    Vec2 dragged_from;

    // As of the last input:
    Rect area;
    UiPainter painter; // only for its units and font
    Vec2 pointer;
} MapPane;

typedef struct {
    int32_t first, last;
} StepRange;

// Centred on the tee.
MapPane map_pane_make(const EditorView *view);

EditCommands map_pane_input(MapPane *pane, const EditorView *view, const Ui *ui);

// Pans, with 1 as full speed, and sets the camera. It stays within the map, which may be NULL.
void map_pane_update(MapPane *pane, const Map *map, Vec2 pan, float dt);

void map_pane_zoom(MapPane *pane, float factor);
void map_pane_fit_route(MapPane *pane, const EditorView *view);
void map_pane_show_tee(MapPane *pane, const EditorView *view);

// When zoomed out, markers are only dots and the whole path is highlighted.
bool map_pane_is_zoomed_out(const MapPane *pane);

// Where the edited tee is after that many steps.
Vec2 map_pane_point(const MapPane *pane, const EditorView *view, int32_t step);

// The steps of a path that are highlighted, and whether a press has a marker among them.
StepRange map_pane_highlight(const MapPane *pane, const EditorView *view, const Path *path);
bool press_has_marker(const Press *press, const Route *route, StepRange highlight);

// False unless the selected press has an aim that can be dragged.
bool map_pane_find_aim_handle(const MapPane *pane, const EditorView *view, Vec2 *handle);
bool map_pane_points_at_handle(const MapPane *pane, Vec2 handle);

Vec2 point_at_aim(Vec2 from, Angle aim, float distance);
