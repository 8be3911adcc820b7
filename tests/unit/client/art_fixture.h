// A small screen with the shipped art loaded.
#pragma once

#include "tests/unit/client/test_display.h"

#include "client/view/entities/tee_renderer.h"

static const Camera camera = {{0, 0, 320, 180}, {0, 0}, 6}; // one pixel to a unit

typedef struct {
    Display *display;
    EntityArt *entity_art;
    TeeSkin skin;
} ArtFixture;

static inline ArtFixture art_fixture_open(void) {
    ArtFixture studio = {.display = test_display_open(320, 180)};
    Error error;
    studio.entity_art = entity_art_create(display_canvas(studio.display), NULL, &error);
    require(studio.entity_art != NULL);
    studio.skin = skin_resolve(studio.entity_art, &(TeeLook){0}, TEAM_NONE);
    entity_art_update(studio.entity_art, 1);
    return studio;
}

static inline void art_fixture_close(ArtFixture *studio) {
    entity_art_destroy(studio->entity_art);
    display_destroy(studio->display);
}

static inline int32_t count_on_screen(ArtFixture *studio, Colour colour) {
    Image image = test_display_capture(studio->display);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}
