// Everything that the route editor's map pane shows. It follows the camera and the playhead, so it
// is built during the update, after the widgets have run.
#pragma once

#include "client/screens/route_editor/entity_layer.h"
#include "client/screens/route_editor/map_pane.h"
#include "client/view/map/map_renderer.h"

typedef struct {
    RenderAssets art;
    MapRenderer *map_renderer; // NULL without a map
    Camera camera;
    DrawList paths;
    EntityLayer entities;
    DrawList handles;
    bool plain_marks; // the preference
} MapScene;

// The map may be NULL, and must outlive the scene.
void map_scene_load(MapScene *scene, const RenderAssets *art, const Map *map, const Run *run);
void map_scene_release(MapScene *scene);

// Update `entities` too, before the scene is drawn.
void map_scene_update(MapScene *scene, const MapPane *pane, const EditorView *view, Seconds now);

// Appends a callback, which draws the scene as it is when the list is replayed.
void map_scene_paint(const MapScene *scene, const UiPainter *painter);
