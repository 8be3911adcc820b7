// A small screen with the shipped art loaded.
#pragma once

#include "screen.h"

#include "figures/tee.h"

static const Camera camera = {{0, 0, 320, 180}, {0, 0}, 6}; // one pixel to a unit

typedef struct {
    Display *display;
    Figures *figures;
    TeeSkin skin;
} Studio;

static inline Studio studio_open(void) {
    Studio studio = {.display = screen_open(320, 180)};
    Error error;
    studio.figures = figures_create(display_canvas(studio.display), NULL, &error);
    require(studio.figures != NULL);
    studio.skin = skin_resolve(studio.figures, &(TeeLook){0}, TEAM_NONE);
    figures_prepare(studio.figures, 1);
    return studio;
}

static inline void studio_close(Studio *studio) {
    figures_destroy(studio->figures);
    display_destroy(studio->display);
}

static inline int32_t count_on_screen(Studio *studio, Colour colour) {
    Image image = screen_take(studio->display);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}
