// The paths, markers and handles that the route editor draws over its map.
#pragma once

#include "client/screens/route_editor/map_pane.h"

// Both append to the painter's list, which must be replayed before the route next changes.
void route_overlay_paint_paths(const UiPainter *painter, const MapPane *pane,
                               const EditorView *view);
void route_overlay_paint_handles(const UiPainter *painter, const MapPane *pane,
                                 const EditorView *view);
