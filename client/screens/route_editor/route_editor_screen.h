// The route editor on the stack of screens, and the storing of what it makes.
#pragma once

#include "client/model/world/model.h"
#include "client/screens/route_editor/route_editor.h"
#include "client/screens/screen.h"

typedef struct RouteEditorScreen RouteEditorScreen;

extern const ScreenType ROUTE_EDITOR_SCREEN;

// The first three are as for route_editor_create. `match` is the model of one that goes on below
// the editor, or NULL.
Screen route_editor_screen_create(const RenderAssets *art, const Run *run, Map *map,
                                  const Model *match);

RouteEditor *route_editor_screen_editor(const RouteEditorScreen *screen);
