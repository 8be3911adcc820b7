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
    ArtFixture fixture = {.display = test_display_open(320, 180)};
    Error error;
    fixture.entity_art = entity_art_create(display_canvas(fixture.display), NULL, &error);
    require(fixture.entity_art != NULL);
    fixture.skin = skin_resolve(fixture.entity_art, &(TeeLook){0}, TEAM_NONE);
    entity_art_update(fixture.entity_art, 1);
    return fixture;
}

static inline void art_fixture_close(ArtFixture *fixture) {
    entity_art_destroy(fixture->entity_art);
    display_destroy(fixture->display);
}

static inline int32_t count_on_screen(ArtFixture *fixture, Colour colour) {
    Image image = test_display_capture(fixture->display);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}
