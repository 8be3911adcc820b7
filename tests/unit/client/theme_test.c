#include "tests/unit/client/test_display.h"

#include "client/view/map/backdrop.h"
#include "client/view/map/prop_placement.h"
#include "client/view/map/terrain_painter.h"
#include "shared/map/map_finalise.h"

static Theme *load_folder(const char *folder) {
    Error error;
    Theme *theme = theme_load_folder(folder, &error);
    if (theme == NULL) {
        fail_msg("%s", error.text);
    }
    return theme;
}

static Theme *load_meadow(void) {
    Error error;
    Theme *theme = theme_load("meadow", &error);
    require(theme != NULL);
    return theme;
}

static void fill(Map *map, PixelRect tiles, Tile tile) {
    for (int32_t row = tiles.y; row < tiles.y + tiles.height; row++) {
        memset(&map->tiles[map_cell(map, tiles.x, row)], (int)tile, (size_t)tiles.width);
    }
}

// Ground from row 40, an island over it, and a hill with a tunnel that turns down into a shaft. The
// tunnel crosses from one of the cave mask's blocks to the next.
static Map *create_landscape(void) {
    Map *map = map_create("landscape", 320, 80);
    fill(map, (PixelRect){0, 40, 320, 40}, TILE_SOLID);
    fill(map, (PixelRect){20, 33, 12, 3}, TILE_SOLID);
    fill(map, (PixelRect){60, 30, 10, 6}, TILE_SOLID);
    fill(map, (PixelRect){120, 40, 12, 25}, TILE_AIR);
    fill(map, (PixelRect){220, 10, 100, 30}, TILE_SOLID);
    fill(map, (PixelRect){220, 28, 70, 12}, TILE_AIR);
    fill(map, (PixelRect){278, 40, 12, 30}, TILE_AIR);
    map_finalise(map);
    return map;
}

TEST(tunnels_and_their_shafts_are_caves_but_valleys_and_the_space_under_islands_are_not) {
    Map *map = create_landscape();
    CaveMask *mask = cave_mask_create(map);
    for (int32_t column = 223; column <= 289; column++) {
        for (int32_t row = 28; row <= (column < 279 ? 40 : 68); row++) {
            assert_true(cave_mask_depth(mask, column, row) > 0);
        }
    }
    for (int32_t column = -5; column < 218; column++) {
        for (int32_t row = -5; row < 85; row++) {
            assert_true(cave_mask_depth(mask, column, row) < 0);
        }
    }
    cave_mask_destroy(mask);
    map_destroy(map);
}

TEST(no_sky_shows_in_a_tunnel) {
    Map *map = create_landscape();
    Theme *theme = load_meadow();
    TerrainPainter painter;
    terrain_painter_init(&painter, map, theme, (MarkDisplay){0}, 0.25F);
    Image image = terrain_painter_paint(&painter, (PixelRect){250 * 8, 26 * 8, 42 * 8, 16 * 8});
    assert_near(image_coverage(&image), 1, 0.0001);
    image_release(&image);
    terrain_painter_release(&painter);
    theme_destroy(theme);
    map_destroy(map);
}

TEST(props_keep_their_spacing_and_habitat_and_vary_in_size_and_direction) {
    Map *map = create_landscape();
    Theme *theme = load_folder(TEST_DATA "/released/0.2-theme");
    TerrainPainter painter;
    terrain_painter_init(&painter, map, theme, (MarkDisplay){0}, 0.25F);
    PlacedProp placed;
    for (int32_t column = 0; column < 218; column++) {
        assert_false(prop_place(&painter, 0, column, 40, &placed));
    }
    theme->props[0].habitat = HABITAT_ANYWHERE;
    uint32_t looks = 0;
    int32_t last = -100;
    for (int32_t column = -1000; column < 278; column++) {
        if (prop_place(&painter, 0, column, 40, &placed)) {
            assert_true(looks == 0 || column - last > 12);
            last = column;
            looks |= 1U << (2 * placed.size + placed.mirrored);
        }
    }
    assert_int_equal(looks, (1U << 2 * PROP_SIZES) - 1);
    terrain_painter_release(&painter);
    theme_destroy(theme);
    map_destroy(map);
}

TEST(buried_props_never_overlap) {
    Map *map = create_landscape();
    Theme *theme = load_meadow();
    TerrainPainter painter;
    terrain_painter_init(&painter, map, theme, (MarkDisplay){0}, 0.25F);
    LIST(Rect) found = {0};
    for (int32_t index = 0; index < theme->prop_count; index++) {
        for (int32_t i = 0; theme->props[index].place == PLACE_BURIED && i < 60 * 40; i++) {
            PlacedProp placed;
            if (prop_place(&painter, index, i % 60, 40 + i / 60, &placed)) {
                *LIST_ADD(found) = placed.bounds;
            }
        }
    }
    assert_between(found.count, 20, 100);
    for (int32_t i = 0; i < found.count; i++) {
        for (int32_t other = 0; other < i; other++) {
            assert_true(rect_is_empty(rect_overlap(found.items[i], found.items[other])));
        }
    }
    free(found.items);
    terrain_painter_release(&painter);
    theme_destroy(theme);
    map_destroy(map);
}

static Image draw_backdrop(const Theme *theme, const char *map_name) {
    Display *display = test_display_open(160, 90);
    Canvas *canvas = display_canvas(display);
    const Camera camera = {{0, 0, 160, 90}, {500, 500}, 1.35F};
    Backdrop backdrop = {.seed = theme_seed(map_name)};
    OcclusionGrid occlusion = {0};
    LayerRects rects = {0};
    occlusion_grid_reset(&occlusion, camera.viewport);
    backdrop_update(&backdrop, canvas, theme, &camera);
    backdrop_lay_out(&backdrop, theme, &camera, (Vec2){1000, 1000}, 0, &occlusion, &rects);
    layer_rects_draw(&rects, canvas);
    const Image image = test_display_capture(display);
    free(rects.items);
    occlusion_grid_release(&occlusion);
    backdrop_release(&backdrop, canvas);
    display_destroy(display);
    return image;
}

TEST(the_backdrop_depends_on_the_maps_name) {
    Theme *theme = load_meadow();
    assert_int_equal(count_differences(draw_backdrop(theme, "one"), draw_backdrop(theme, "one")),
                     0);
    assert_true(count_differences(draw_backdrop(theme, "one"), draw_backdrop(theme, "two")) > 1000);
    theme_destroy(theme);
}

TEST(released_themes_open) {
    Theme *theme = load_folder(TEST_DATA "/released/0.1-theme");
    assert_int_equal(theme->layer_count, 5);
    assert_int_equal(theme->prop_count, 10);
    assert_near(theme->roughness, 1, 0);
    assert_int_equal(count_differences(draw_backdrop(theme, "one"), draw_backdrop(theme, "two")),
                     0);
    theme_destroy(theme);

    theme = load_folder(TEST_DATA "/released/0.2-theme");
    assert_near(theme->roughness, 0.5, 0);
    assert_int_equal(theme->strata.alpha, 0x30);
    assert_int_equal(theme->layers[0].source_count, 2);
    assert_near(theme->layers[0].spread.x, 600, 0);
    assert_int_equal(theme->layers[0].above.red, 0x2c);
    assert_int_equal(theme->props[1].place, PLACE_WALL);
    theme_destroy(theme);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            tunnels_and_their_shafts_are_caves_but_valleys_and_the_space_under_islands_are_not),
        cmocka_unit_test(no_sky_shows_in_a_tunnel),
        cmocka_unit_test(props_keep_their_spacing_and_habitat_and_vary_in_size_and_direction),
        cmocka_unit_test(buried_props_never_overlap),
        cmocka_unit_test(the_backdrop_depends_on_the_maps_name),
        cmocka_unit_test(released_themes_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
