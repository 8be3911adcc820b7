// The route editor's screen: the map, the timeline and the splits of one run. Storing the result is
// left to the caller.
#pragma once

#include "client/model/route/route.h"
#include "client/ui/ui.h"

typedef struct RouteEditor RouteEditor;

typedef struct {
    bool save, leave; // the second only if the first succeeds
} EditorResult;

// Copies the run, and takes over the map, which is as for route_open. The art must outlive it.
RouteEditor *route_editor_create(const RenderAssets *art, const Run *run, Map *map);
void route_editor_destroy(RouteEditor *editor); // takes NULL

Route *route_editor_route(const RouteEditor *editor);
const Map *route_editor_map(const RouteEditor *editor);

// Asks the player what is to become of the unsaved edits.
void route_editor_ask(RouteEditor *editor);
bool route_editor_is_asking(const RouteEditor *editor);

// Call once a frame, before any drawing. Returns the scale for figures_prepare.
float route_editor_prepare(RouteEditor *editor, const UiPainter *painter, Seconds now);

// Fills the screen, and runs its controls.
EditorResult route_editor_run(RouteEditor *editor, Ui *ui);
