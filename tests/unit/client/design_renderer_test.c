// Design layers, judged by their pixels.
#include "tests/unit/client/test_display.h"

#include "client/view/map/envelope.h"
#include "client/view/map/map_renderer.h"
#include "client/view/map/thumbnail.h"
#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <string.h>

enum { WIDTH = 480, HEIGHT = 270, SIDE = 200, TILE_PIXELS = 8 };
enum { TILE_RED, TILE_GREEN, TILE_CORNER }; // the last is white at its top right, and else clear

#define LIFE_SIZE 4.0F // the FOV at which a unit is a pixel
#define RED colour_rgb(0xFF0000)
#define GREEN colour_rgb(0x00FF00)
#define BLACK colour_rgb(0)

static Map *map_with_tileset(void) {
    Map *map = map_create("design", SIDE, SIDE);
    map->design.uses_theme = false;
    Image tileset = image_create(3 * TILE_PIXELS, TILE_PIXELS);
    for (int32_t i = 0; i < TILE_PIXELS * TILE_PIXELS; i++) {
        const int32_t x = i % TILE_PIXELS;
        const int32_t y = i / TILE_PIXELS;
        *image_at(&tileset, x, y) = RED;
        *image_at(&tileset, x + TILE_PIXELS, y) = GREEN;
        if (x >= TILE_PIXELS / 2 && y < TILE_PIXELS / 2) {
            *image_at(&tileset, x + 2 * TILE_PIXELS, y) = COLOUR_WHITE;
        }
    }
    const DesignImage image = {
        DESIGN_IMAGE_RGBA,
        .bytes = {(uint8_t *)tileset.pixels, sizeof(Colour[3][TILE_PIXELS][TILE_PIXELS])},
        .width = tileset.width,
        .height = tileset.height,
        .tile_width = TILE_PIXELS,
        .tile_height = TILE_PIXELS,
        .columns = 3};
    Error error;
    require(design_add_image(&map->design, image, &error));
    return map;
}

static DesignLayer *add(Map *map, DesignLayer layer) {
    Error error;
    require(design_add_layer(&map->design, layer, &error));
    return &map->design.layers.items[map->design.layers.count - 1];
}

// One tile at the origin, or everywhere.
static DesignLayer *add_tile(Map *map, uint16_t tile, uint8_t flips, bool everywhere) {
    DesignLayer layer = design_layer(LAYER_TILES, "tiles");
    layer.tiles = (DesignTiles){.cell_size = {TILE_SIZE, TILE_SIZE}, .repeats_edges = everywhere};
    Error error;
    require(design_make_cells(&map->design, &layer.tiles, 1, 1, &error));
    cell_runs_append(&layer.tiles.cells, 0, 1, (DesignCell){tile, 0, CELL_FILLED | flips});
    return add(map, layer);
}

static DesignQuad *add_quad(Map *map, int32_t image, float width, float height) {
    DesignLayer layer = design_layer(LAYER_QUADS, "quads");
    layer.quads = (DesignQuads){NEW(DesignQuad), 1};
    layer.quads.items[0] = (DesignQuad){image,
                                        {{0, 0}, {width, 0}, {0, height}, {width, height}},
                                        {DESIGN_WHITE, DESIGN_WHITE, DESIGN_WHITE, DESIGN_WHITE},
                                        {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
                                        .position = NO_ENVELOPE,
                                        .colour = NO_ENVELOPE};
    return add(map, layer)->quads.items;
}

// Its first channel goes from 0 to `to` in a second.
static EnvelopeUse add_envelope(Map *map, EnvelopeCurve curve, float to) {
    const Envelope envelope = {NEW_ARRAY(EnvelopePoint, 2), 2};
    envelope.points[0].curve = curve;
    envelope.points[1] = (EnvelopePoint){.time_ms = 1000, .values = {to}};
    Error error;
    require(design_add_envelope(&map->design, envelope, &error));
    return (EnvelopeUse){map->design.envelopes.count - 1, 0};
}

// A green square of 8 pixels in the window's corner stands in for the entities.
static Image render(const Map *map, Vec2 centre, float fov, Seconds time) {
    Display *display = test_display_open(WIDTH, HEIGHT);
    Canvas *canvas = display_canvas(display);
    Error error;
    MapRenderer *map_renderer = map_renderer_create(canvas, map, NULL, &error);
    Font *font = map->design.signs.count > 0 ? font_create(canvas, &error) : NULL;
    require(map_renderer != NULL);
    map_renderer_update(map_renderer, &(Camera){{0, 0, WIDTH, HEIGHT}, centre, fov}, time);
    map_renderer_draw_background(map_renderer);
    map_renderer_draw_terrain(map_renderer);
    map_renderer_draw_signs(map_renderer, font, (SignFilter){0});
    canvas_rect(canvas, (FillStyle){0}, (Rect){0, 0, 8, 8}, (Rect){0}, GREEN);
    map_renderer_draw_foreground(map_renderer);
    const Image image = test_display_capture(display);
    font_destroy(font);
    map_renderer_destroy(map_renderer);
    display_destroy(display);
    return image;
}

// At an offset in units from the middle of the view.
static void assert_shows(const Map *map, Vec2 centre, int32_t x, int32_t y, Colour colour) {
    Image image = render(map, centre, LIFE_SIZE, 0.5);
    const Colour found = *image_at(&image, WIDTH / 2 + x, HEIGHT / 2 + y);
    image_release(&image);
    if (!colours_match(found, colour)) {
        fail_msg("(%d, %d) is %d %d %d", x, y, found.red, found.green, found.blue);
    }
}

static int32_t count_in_view(const Map *map, Vec2 centre, float fov, Colour colour) {
    Image image = render(map, centre, fov, 0.5);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}

TEST(tiles_meet_with_no_seam_and_no_neighbour_bleeds_in) {
    Map *map = map_with_tileset();
    add_tile(map, TILE_RED, 0, true)->in_front = true;
    for (int32_t i = 0; i < 10; i++) {
        const Vec2 centre = {-333.3F * (float)i, 77.7F * (float)i};
        assert_int_equal(count_in_view(map, centre, 0.5F + 0.61F * (float)i, RED), WIDTH * HEIGHT);
    }
    map->design.layers.items[0].in_front = false;
    assert_int_equal(count_in_view(map, (Vec2){0}, LIFE_SIZE, GREEN), 8 * 8);
    map_destroy(map);
}

TEST(transparent_pixels_leave_no_dark_fringe) {
    Map *map = map_with_tileset();
    add_quad(map, DESIGN_NONE, 1e4F, 1e4F);
    add_tile(map, TILE_CORNER, 0, true)->in_front = true;
    assert_true(count_in_view(map, (Vec2){5000, 5000}, 2.9F, COLOUR_WHITE) >=
                WIDTH * HEIGHT - 8 * 8);
    map_destroy(map);
}

TEST(flips_swap_the_axes_first) {
    static const struct {
        uint8_t flips;
        int32_t x, y;
    } CASES[] = {{0, 24, 8},
                 {CELL_FLIP_X, 8, 8},
                 {CELL_FLIP_Y, 24, 24},
                 {CELL_SWAP_XY, 8, 24},
                 {CELL_SWAP_XY | CELL_FLIP_X, 24, 24}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Map *map = map_with_tileset();
        add_tile(map, TILE_CORNER, CASES[i].flips, false);
        assert_shows(map, (Vec2){0}, CASES[i].x, CASES[i].y, COLOUR_WHITE);
        assert_shows(map, (Vec2){0}, TILE_SIZE - CASES[i].x, CASES[i].y, BLACK);
        map_destroy(map);
    }
}

TEST(a_layer_has_its_own_parallax_offset_scale_and_tint) {
    Map *map = map_with_tileset();
    DesignLayer *layer = add_tile(map, TILE_RED, 0, false);
    layer->parallax = (DesignPoint){0.5F, 0.25F};
    layer->offset = (DesignPoint){10, 0};
    layer->tiles.cell_size = (DesignPoint){16, 16};
    layer->tint = (DesignColour){128, 255, 255, 128};
    const Vec2 centre = {200, 200};
    assert_shows(map, centre, -90, -50, colour_rgb(0x400000));
    assert_int_equal(count_in_view(map, centre, LIFE_SIZE, colour_rgb(0x400000)), 16 * 16);
    map_destroy(map);
}

TEST(a_large_tile_overhangs_its_cell_up_and_to_the_right) {
    Map *map = map_with_tileset();
    add_tile(map, TILE_RED, 0, false)->tiles.pixel_size = (DesignPoint){12, 12};
    assert_shows(map, (Vec2){0}, 95, -64, RED);
    assert_int_equal(count_in_view(map, (Vec2){0}, LIFE_SIZE, RED), 96 * 96);
    map_destroy(map);
}

TEST(a_clip_stays_in_the_world_and_hides_nothing_outside_it) {
    Map *map = map_with_tileset();
    add_tile(map, TILE_GREEN, 0, true);
    DesignLayer *layer = add_tile(map, TILE_RED, 0, true);
    layer->parallax = (DesignPoint){0.3F, 0.3F};
    layer->is_clipped = true;
    layer->clip = (DesignBox){103, 51, 70, 45};
    assert_shows(map, (Vec2){100, 100}, 3, -49, RED);
    assert_int_equal(count_in_view(map, (Vec2){100, 100}, LIFE_SIZE, GREEN),
                     WIDTH * HEIGHT - 70 * 45);
    map_destroy(map);
}

TEST(an_image_layer_repeats_only_the_way_it_is_told) {
    Map *map = map_with_tileset();
    DesignLayer layer = design_layer(LAYER_PICTURE, "picture");
    layer.picture = (DesignPicture){0, {60, 20}, .repeats_x = true};
    add(map, layer);
    assert_shows(map, (Vec2){0}, -110, 10, RED);
    assert_shows(map, (Vec2){0}, -110, 30, BLACK);
    map_destroy(map);
}

TEST(quads_repeat_their_image_whether_still_or_moving) {
    Map *map = map_with_tileset();
    DesignQuad *quad = add_quad(map, 0, 120, 20);
    quad->texture[1].x = quad->texture[3].x = 2;
    assert_shows(map, (Vec2){0}, 90, 10, GREEN);
    quad->position = add_envelope(map, CURVE_LINEAR, 40);
    assert_shows(map, (Vec2){0}, 90, 10, RED);
    assert_shows(map, (Vec2){0}, 10, 10, BLACK);
    map_destroy(map);
}

// As the furthest layer the sky may be drawn as gradients; in front of an invisible layer it is
// baked.
static int32_t count_differences_from_baked(const DesignColour colours[4], float width) {
    Image images[2];
    for (int32_t i = 0; i < COUNT_OF(images); i++) {
        Map *map = map_with_tileset();
        if (i == 1) {
            add_tile(map, TILE_RED, 0, false)->tint.alpha = 0;
        }
        memcpy(add_quad(map, DESIGN_NONE, width, HEIGHT + 40)->colours, colours,
               4 * sizeof *colours);
        DesignLayer *sky = &map->design.layers.items[i];
        sky->parallax = (DesignPoint){0};
        sky->offset = (DesignPoint){-WIDTH / 2.0F - 20, -HEIGHT / 2.0F - 20};
        images[i] = render(map, (Vec2){0}, LIFE_SIZE, 0);
        map_destroy(map);
    }
    assert_between(count_colour(&images[0], BLACK), 0, WIDTH * HEIGHT * 0.7);
    return count_differences(images[0], images[1]);
}

TEST(a_gradient_sky_matches_the_baked_one) {
    const DesignColour soft[] = {
        {90, 130, 170, 255}, {96, 130, 165, 255}, {200, 230, 255, 255}, {200, 225, 255, 255}};
    const DesignColour stark[] = {
        {255, 0, 0, 255}, {0, 0, 255, 255}, {255, 0, 0, 255}, {0, 0, 255, 255}};
    assert_int_equal(count_differences_from_baked(soft, WIDTH + 40), 0);
    assert_int_equal(count_differences_from_baked(stark, WIDTH + 40), 0);
    assert_int_equal(count_differences_from_baked(soft, WIDTH / 2.0F), 0);
}

TEST(an_envelope_tints_a_tile_layer) {
    Map *map = map_with_tileset();
    add_tile(map, TILE_GREEN, 0, true);
    const EnvelopeUse fade = add_envelope(map, CURVE_STEP, 0);
    memcpy(map->design.envelopes.items[0].points[0].values, (float[]){1, 1, 1, 0.5F},
           sizeof(float[4]));
    add_tile(map, TILE_RED, 0, true)->tint_envelope = fade;
    assert_shows(map, (Vec2){0}, 0, 0, colour_rgb(0x808000));
    map_destroy(map);
}

// The first tile for 400 ms, and then the second for 200.
static void animate(Map *map, uint16_t first, uint16_t second) {
    const TileAnimation animation = {{first, 0, CELL_FILLED}, NEW_ARRAY(TileFrame, 2), 2};
    animation.frames[0] = (TileFrame){animation.tile, 400};
    animation.frames[1] = (TileFrame){{second, 0, CELL_FILLED}, 200};
    Error error;
    require(design_add_animation(&map->design, animation, &error));
}

TEST(animated_tiles_loop_and_meet_with_no_seam) {
    Map *map = map_with_tileset();
    animate(map, TILE_RED, TILE_GREEN);
    add_tile(map, TILE_RED, 0, true)->in_front = true;
    const Seconds times[] = {0, 0.45, 0.65, 6000.45, -0.1};
    for (int32_t i = 0; i < COUNT_OF(times); i++) {
        const float step = (float)i;
        Image image = render(map, (Vec2){-333.3F * step, 77.7F * step}, 2 + 0.61F * step, times[i]);
        assert_int_equal(count_colour(&image, i == 0 || i == 2 ? RED : GREEN), WIDTH * HEIGHT);
        image_release(&image);
    }
    map_destroy(map);
}

TEST(an_animated_tile_keeps_its_flips_and_its_place_among_the_layers) {
    for (int32_t flips = 0; flips <= CELL_ALL_FLAGS; flips += CELL_FLIP_X) {
        Map *maps[] = {map_with_tileset(), map_with_tileset()};
        animate(maps[0], TILE_RED, TILE_CORNER);
        Image images[2];
        for (int32_t i = 0; i < 2; i++) {
            add_tile(maps[i], TILE_GREEN, 0, true);
            add_tile(maps[i], i == 0 ? TILE_RED : TILE_CORNER, (uint8_t)flips, false);
            DesignLayer *over = add_tile(maps[i], TILE_GREEN, 0, false);
            over->offset.x = TILE_SIZE / 2.0F;
            images[i] = render(maps[i], (Vec2){0}, LIFE_SIZE, 0.5);
        }
        for (int32_t i = 0; i < 4; i++) {
            const int32_t x = WIDTH / 2 + 8 + i % 2 * 16;
            const int32_t y = HEIGHT / 2 + 8 + i / 2 * 16;
            assert_true(colours_match(*image_at(&images[0], x, y), *image_at(&images[1], x, y)));
        }
        for (int32_t i = 0; i < 2; i++) {
            image_release(&images[i]);
            map_destroy(maps[i]);
        }
    }
}

TEST(layers_behind_a_hundred_depths_are_drawn) {
    Map *map = map_with_tileset();
    add_tile(map, TILE_RED, 0, true);
    add_quad(map, DESIGN_NONE, 60, 60);
    for (int32_t i = 0; i < 100; i++) {
        DesignLayer *layer = add_tile(map, TILE_GREEN, 0, false);
        layer->parallax.x = (float)(i + 2);
        layer->offset.y = 1000;
    }
    assert_shows(map, (Vec2){0}, -50, 50, RED);
    assert_shows(map, (Vec2){0}, 50, 50, COLOUR_WHITE);
    map_destroy(map);
}

TEST(a_quad_shows_a_tile_still_or_animated) {
    Map *map = map_with_tileset();
    add_quad(map, DESIGN_NONE, 60, 60)->tile = (DesignCell){TILE_RED, 0, CELL_FILLED};
    assert_shows(map, (Vec2){0}, 50, 50, RED);
    animate(map, TILE_RED, TILE_GREEN);
    assert_shows(map, (Vec2){0}, 50, 50, GREEN);
    map_destroy(map);
}

TEST(a_background_colour_replaces_black_and_the_backdrop_of_a_theme) {
    Map *map = map_with_tileset();
    map->design.background = (DesignColour){255, 0, 0, 255};
    assert_shows(map, (Vec2){0}, 0, 0, RED);
    map->design.uses_theme = true;
    assert_shows(map, (Vec2){0}, 0, 0, RED);
    map_destroy(map);
}

TEST(envelopes_follow_their_curves_and_loop) {
    static const double QUARTER_WAY[CURVE_COUNT] = {0, 16, 1, 37, 10, 16};
    Map *map = map_with_tileset();
    for (EnvelopeCurve curve = CURVE_STEP; curve < CURVE_COUNT; curve++) {
        EnvelopeUse use = add_envelope(map, curve, 64);
        assert_near(envelope_value(&map->design, use, 7.25).offset.x, QUARTER_WAY[curve], 0.01);
        use.offset_ms = -750;
        assert_near(envelope_value(&map->design, use, 0).offset.x, QUARTER_WAY[curve], 0.01);
    }
    map_destroy(map);
}

TEST(a_missing_image_falls_back_to_the_theme) {
    Map *map = map_with_tileset();
    text_copy(map->design.theme, sizeof map->design.theme, "tundra");
    memset(map->tiles, TILE_SOLID, SIDE);
    map->design.uses_theme = true;
    const Image themed = render(map, (Vec2){0}, 1, 0);
    Error error;
    const DesignImage lost = {DESIGN_IMAGE_DDNET, "no_game_has_this", .width = 1, .height = 1};
    require(design_add_image(&map->design, lost, &error));
    add_quad(map, 1, 100, 100);
    map->design.uses_theme = false;
    assert_int_equal(count_differences(render(map, (Vec2){0}, 1, 0), themed), 0);
    map_destroy(map);
}

TEST(a_missing_image_brings_in_the_theme_only_if_tiles_use_it) {
    Map *map = map_with_tileset();
    memset(map->tiles, TILE_SOLID, sizeof(uint8_t[SIDE][SIDE]));
    Error error;
    const DesignImage lost = {DESIGN_IMAGE_DDNET, "no_game_has_this", .width = 1, .height = 1,
                              .columns = 16};
    require(design_add_image(&map->design, lost, &error));
    add_tile(map, TILE_RED, 0, true);
    add_quad(map, 1, 100, 100);
    assert_shows(map, (Vec2){0}, 50, 50, RED);
    add_tile(map, TILE_GREEN, 0, true)->tiles.cells.items[0].cell.image = 1;
    assert_int_equal(count_in_view(map, (Vec2){999, 999}, LIFE_SIZE, RED), 0);
    map_destroy(map);
}

TEST(a_long_sign_stays_on_its_board) {
    Map *map = map_with_tileset();
    Error error;
    const DesignBox box = {-100, -50, 200, 100};
    require(design_add_sign(&map->design, box, "", &error));
    const Image blank = render(map, (Vec2){0}, LIFE_SIZE, 0);
    text_copy(map->design.signs.items[0].text, DESIGN_SIGN_SIZE,
              "Hold the hook to swing across the gap, and let go at the top to fly on");
    const Image written = render(map, (Vec2){0}, LIFE_SIZE, 0);
    assert_int_equal(count_colour(&written, BLACK), count_colour(&blank, BLACK));
    assert_true(count_differences(written, blank) > 1000);
    map_destroy(map);
}

TEST(a_thumbnail_is_centred_on_the_marker) {
    Map *map = map_with_tileset();
    map->design.has_thumbnail = true;
    map->design.thumbnail = (DesignPoint){3050, 2050};
    add_quad(map, DESIGN_NONE, 100, 100);
    map->design.layers.items[0].offset = (DesignPoint){3000, 2000};
    Image image;
    Error error;
    require(thumbnail_render(map, 160, 90, &image, &error));
    assert_true(colours_match(*image_at(&image, 80, 45), COLOUR_WHITE));
    assert_int_equal(count_colour(&image, COLOUR_WHITE), 10 * 10);
    image_release(&image);
    map_destroy(map);
}

static float any_size(Random *random) {
    static const float SIZES[] = {1, 3, 500, DESIGN_MAX_NUMBER};
    return SIZES[random_int(random, 0, COUNT_OF(SIZES) - 1)];
}

static DesignPoint any_point(Random *random) {
    const float x = any_size(random) * (float)random_int(random, -1, 1);
    return (DesignPoint){x, any_size(random) * (float)random_int(random, -1, 1)};
}

TEST(extreme_numbers_stay_inside_their_clip) {
    Random random = {.seed = 1};
    for (int32_t trial = 0; trial < 12; trial++) {
        Map *map = map_with_tileset();
        const float side = any_size(&random);
        DesignTiles *tiles = &add_tile(map, TILE_CORNER, 0, true)->tiles;
        tiles->cell_size = (DesignPoint){side, any_size(&random)};
        tiles->pixel_size = (DesignPoint){trial % 4 == 0 ? any_size(&random) : 0, 1};
        for (int32_t i = 0; i < 4; i++) {
            DesignQuad *quad = add_quad(map, 0, 1, 1);
            quad->position = i % 2 == 0 ? add_envelope(map, CURVE_LINEAR, side) : NO_ENVELOPE;
            for (int32_t corner = 0; corner < 4; corner++) {
                quad->corners[corner] = any_point(&random);
                quad->texture[corner] = any_point(&random);
            }
        }
        for (int32_t i = 0; i < map->design.layers.count; i++) {
            DesignLayer *layer = &map->design.layers.items[i];
            layer->offset = any_point(&random);
            layer->parallax = any_point(&random);
            layer->is_clipped = true;
            layer->clip = (DesignBox){0, 0, 50, 50};
        }
        assert_true(count_in_view(map, (Vec2){1, 1}, LIFE_SIZE, BLACK) >=
                    WIDTH * HEIGHT - 50 * 50 - 8 * 8);
        map_destroy(map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_meet_with_no_seam_and_no_neighbour_bleeds_in),
        cmocka_unit_test(transparent_pixels_leave_no_dark_fringe),
        cmocka_unit_test(flips_swap_the_axes_first),
        cmocka_unit_test(a_layer_has_its_own_parallax_offset_scale_and_tint),
        cmocka_unit_test(a_large_tile_overhangs_its_cell_up_and_to_the_right),
        cmocka_unit_test(a_clip_stays_in_the_world_and_hides_nothing_outside_it),
        cmocka_unit_test(an_image_layer_repeats_only_the_way_it_is_told),
        cmocka_unit_test(quads_repeat_their_image_whether_still_or_moving),
        cmocka_unit_test(a_gradient_sky_matches_the_baked_one),
        cmocka_unit_test(an_envelope_tints_a_tile_layer),
        cmocka_unit_test(animated_tiles_loop_and_meet_with_no_seam),
        cmocka_unit_test(an_animated_tile_keeps_its_flips_and_its_place_among_the_layers),
        cmocka_unit_test(layers_behind_a_hundred_depths_are_drawn),
        cmocka_unit_test(a_quad_shows_a_tile_still_or_animated),
        cmocka_unit_test(a_background_colour_replaces_black_and_the_backdrop_of_a_theme),
        cmocka_unit_test(envelopes_follow_their_curves_and_loop),
        cmocka_unit_test(a_missing_image_falls_back_to_the_theme),
        cmocka_unit_test(a_missing_image_brings_in_the_theme_only_if_tiles_use_it),
        cmocka_unit_test(a_long_sign_stays_on_its_board),
        cmocka_unit_test(a_thumbnail_is_centred_on_the_marker),
        cmocka_unit_test(extreme_numbers_stay_inside_their_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
