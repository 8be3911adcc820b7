// A screen, such as the menu or a match. Each frame runs four pipelines over the stack of screens:
// Events, Input, Simulation and Rendering. Each is given a pipe that holds just what it may touch.
#pragma once

#include "client/mods/mod_runner.h"
#include "client/screens/app_action.h"
#include "client/screens/listings.h"
#include "client/screens/problems.h"
#include "client/ui/ui.h"
#include "client/view/world/render_assets.h"

typedef struct PageRunner PageRunner;

// Loading, textures and finished jobs.
typedef struct {
    const RenderAssets *art;
    Listings *lists;
    PageRunner *pages;
    Prefs *prefs;
    Toasts *toasts;
    const DeviceEvents *events;
    bool is_top, is_visible;
    Seconds now;
    ModChoices mods;
} EventsPipe;

// Devices and widgets. What comes of them is `actions`, and the draw list behind `painter`.
typedef struct {
    const DeviceEvents *events;
    Ui *ui;
    PageRunner *pages;
    UiPainter painter;
    float pixels_per_point;
    const RenderAssets *art;
    const Listings *lists;
    const Problems *problems;
    Prefs *prefs;
    Toasts *toasts;
    AppActions *actions;
    Seconds now;
} InputPipe;

// The model, then the views and their sounds, and last the caches that follow the camera.
typedef struct {
    const AppActions *actions;
    const RenderAssets *art;
    Rect area; // in pixels
    float pixels_per_point;
    bool is_visible;
    bool waits_for_art; // the frame is for a screenshot, so nothing may be missing from it
    Seconds now;
} SimulationPipe;

typedef struct {
    Canvas *canvas;
} RenderPipe;

// All but `input` and `destroy` may be NULL.
typedef struct {
    // A failure ends the game.
    bool (*events)(void *self, const EventsPipe *pipe, Error *error);
    // Only the top screen gets input. It must call page_runner_run, even with no page.
    void (*input)(void *self, const InputPipe *pipe);
    void (*destroy)(void *self);
    void (*update)(void *self, const SimulationPipe *pipe);
    // Draws what lies under the widgets.
    void (*draw)(const void *self, const RenderPipe *pipe);
    // Whether it hides the screens below it.
    bool (*is_opaque)(const void *self);
    // When the window is closed. False keeps the game running.
    bool (*may_quit)(void *self);
} ScreenType;

typedef struct {
    const ScreenType *type;
    void *self;
} Screen;

static inline bool screen_is_always_opaque(const void *self) {
    (void)self;
    return true;
}
