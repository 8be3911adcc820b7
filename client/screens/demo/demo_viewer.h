// Shows a demo: one view, its sounds, and the keys and pad buttons that control playback.
#pragma once

#include "client/model/demo/demo_player.h"
#include "client/model/race/lap_timer.h"
#include "client/mods/mod_runner.h"
#include "client/platform/graphics/camera.h"
#include "client/screens/demo/demo_timeline.h"
#include "client/storage/prefs.h"
#include "client/view/world/render_assets.h"
#include "shared/base/error.h"

#include <SDL_events.h>

#define DEMO_BAR_HEIGHT 136.0F // in UI units; left free for the playback bar
#define DEMO_SKIP_SECONDS 5.0

typedef struct DemoViewer DemoViewer;

// Everything is borrowed, and must outlive the viewer. Create it before the demo player's first
// update. With zeroed `sounds` it is silent.
DemoViewer *demo_viewer_create(DemoPlayer *demo_player, const RenderAssets *art, Prefs *prefs,
                               CueSink sounds);
void demo_viewer_destroy(DemoViewer *viewer);

// --- Each frame, in this order: Events, Input, Simulation, Rendering

bool demo_viewer_load(DemoViewer *viewer, const ModChoices *mods, Error *error);

// For a screenshot, after loading: blocks until the images of the map and the mods have been
// decoded, and the marks and splits that would show have been found.
void demo_viewer_wait_for_map(DemoViewer *viewer);

// Returns whether the user asked to leave.
bool demo_viewer_input(DemoViewer *viewer, const SDL_Event *events, int32_t count);

// Updates the demo player too.
void demo_viewer_update(DemoViewer *viewer, Rect area, float pixels_per_point, Seconds now);

void demo_viewer_draw(const DemoViewer *viewer, Canvas *canvas);

const Camera *demo_viewer_camera(const DemoViewer *viewer);
Seconds demo_viewer_clock(const DemoViewer *viewer);             // DemoPosition's clock
const LapTimer *demo_viewer_lap_timer(const DemoViewer *viewer); // the followed player's

// --- For exporting

void demo_viewer_hide_bar(DemoViewer *viewer);

// Moves a free camera there, in world units, from the second update on.
void demo_viewer_place_camera(DemoViewer *viewer, Vec2 centre);

// --- For the playback bar

DemoPlayer *demo_viewer_player(DemoViewer *viewer);
bool demo_viewer_shows_bar(const DemoViewer *viewer);
bool demo_viewer_uses_pad(const DemoViewer *viewer);
DemoTimeline *demo_viewer_timeline(DemoViewer *viewer);

// The export page pauses the demo, and gets the input in place of the viewer.
void demo_viewer_show_export(DemoViewer *viewer, bool shown);
bool demo_viewer_shows_export(const DemoViewer *viewer);
