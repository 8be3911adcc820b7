// A window that needs no screen, for tests that look at pixels.
#pragma once

#include "client/platform/graphics/display.h"
#include "tests/support/check.h"

#include <stdlib.h>

static inline Display *test_display_open(int32_t width, int32_t height) {
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    Error error;
    Display *display = display_create(
        &(DisplayOptions){.title = "test", .width = width, .height = height, .software = true},
        &error);
    require(display != NULL);
    return display;
}

// What has been drawn. The next frame starts black.
static inline Image test_display_capture(Display *display) {
    Image image;
    Error error;
    require(display_capture(display, &image, &error));
    display_present(display);
    return image;
}

static inline void test_display_reset_renderer(Display *display) {
    display_handle_event(display, &(SDL_Event){.type = SDL_RENDER_DEVICE_RESET});
}

static inline bool colours_match(Colour a, Colour b) {
    return abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue) <= 6;
}

static inline int32_t count_colour(const Image *image, Colour colour) {
    int32_t count = 0;
    for (int32_t i = 0; i < image->width * image->height; i++) {
        count += colours_match(image->pixels[i], colour);
    }
    return count;
}

// Releases both images.
static inline int32_t count_differences(Image a, Image b) {
    require(a.width == b.width && a.height == b.height);
    int32_t count = 0;
    for (int32_t i = 0; i < a.width * a.height; i++) {
        count += !colours_match(a.pixels[i], b.pixels[i]);
    }
    image_release(&a);
    image_release(&b);
    return count;
}
