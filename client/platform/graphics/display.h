// The window and its renderer. Use them from the main thread only.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct Display Display;

typedef struct {
    const char *title;
    int32_t width, height; // in window points
    bool fullscreen;
    bool hidden; // for drawing into render targets only, which needs no screen
    bool vsync;
    bool software;         // otherwise accelerated, if there is such a renderer
    int32_t multisampling; // samples a pixel, or 0 for none; halved until the driver accepts it
} DisplayOptions;

// Starts SDL's video, and stops it again when destroyed. Destroy whatever holds textures first.
Display *display_create(const DisplayOptions *options, Error *error);
void display_destroy(Display *display);

// Both live as long as the display.
Canvas *display_canvas(Display *display);
SDL_Window *display_window(Display *display);

// The whole window, in real pixels, and never empty.
Rect display_area(const Display *display);
float display_pixels_per_point(const Display *display);

// Of the screen that the window is on, in hertz; 0 if unknown.
int32_t display_refresh_rate(const Display *display);

// The samples a pixel that the driver granted, or 0.
int32_t display_multisampling(const Display *display);

// Such as "opengl" or "software".
const char *display_renderer_name(const Display *display);

void display_set_vsync(Display *display, bool vsync);
void display_set_fullscreen(Display *display, bool fullscreen);

// Pass every event: a reset of the renderer makes the next *_update calls rebuild their textures.
void display_handle_event(Display *display, const SDL_Event *event);

// What has been drawn since the last display_present: as a new image, or as a PNG file written
// atomically.
bool display_capture(Display *display, Image *image, Error *error);
bool display_screenshot(Display *display, const char *path, Error *error);

// Shows the frame. The next one starts black.
void display_present(Display *display);
