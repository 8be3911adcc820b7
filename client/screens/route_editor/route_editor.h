// The route editor: the map, the timeline and the splits of one run. Saving is left to the caller.
#pragma once

#include "client/screens/route_editor/map_scene.h"
#include "client/screens/route_editor/shortcuts.h"
#include "client/screens/route_editor/timeline_pane.h"

typedef struct {
    bool save, leave; // with both, leave only if the save succeeds
} EditorResult;

typedef struct {
    RenderAssets art;
    Map *map;
    Route *route;
    Playhead playhead;
    Selection selection;
    MapPane map_pane;
    MapScene scene;
    TimelinePane timeline;
    Shortcuts shortcuts;
    Scroll splits;
    bool loaded;
    bool asking, was_asking; // about unsaved edits; the second as of the last frame
    Seconds now;
    float dt;
} RouteEditor;

// Copies the run, and takes ownership of the map, which is as for route_open. What `art` points to
// must outlive the editor.
RouteEditor *route_editor_create(const RenderAssets *art, const Run *run, Map *map);
void route_editor_destroy(RouteEditor *editor); // takes NULL

Route *route_editor_route(const RouteEditor *editor);
const Map *route_editor_map(const RouteEditor *editor);
EditorView route_editor_view(const RouteEditor *editor);

// Opens the dialog that asks what to do with unsaved edits.
void route_editor_ask(RouteEditor *editor);
bool route_editor_is_asking(const RouteEditor *editor);

// Events: makes the textures, the first time.
void route_editor_load(RouteEditor *editor);

// Input: runs the shortcuts and widgets, and appends the whole screen to the UI's draw list. That
// list must be replayed after route_editor_update, and before the editor is destroyed.
EditorResult route_editor_input(RouteEditor *editor, Ui *ui);

// Simulation: moves the playhead and the camera. Returns the scale for entity_art_update.
float route_editor_update(RouteEditor *editor, Seconds now);
