#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "tests/unit/client/test_display.h"

#include "client/view/map/chunk_cache.h"
#include "client/view/map/ice_shader.h"
#include "client/view/map/map_renderer.h"
#include "client/view/map/mark_regions.h"
#include "client/view/map/race_tile_picture.h"
#include "client/view/map/race_tile_style.h"
#include "shared/map/map_finalise.h"
#include "shared/map/map_load.h"
#include "shared/map/mark_limits.h"

typedef struct {
    Display *display;
    Map *map;
    MapRenderer *map_renderer;
} Fixture;

static Map *load_quarry(void) {
    Error error;
    Map *map = map_load("quarry", &error);
    require(map != NULL);
    return map;
}

static Theme *load_theme(const char *name) {
    Error error;
    Theme *theme = theme_load(name, &error);
    if (theme == NULL) {
        fail_msg("%s", error.text);
    }
    return theme;
}

static Fixture set_up(Map *map, const char *theme) {
    Fixture fixture = {test_display_open(640, 360), map, NULL};
    Error error;
    fixture.map_renderer = map_renderer_create(display_canvas(fixture.display), map, theme, &error);
    require(fixture.map_renderer != NULL);
    return fixture;
}

static void tear_down(Fixture *fixture) {
    map_renderer_destroy(fixture->map_renderer);
    display_destroy(fixture->display);
    map_destroy(fixture->map);
}

static Image render(Fixture *fixture, Camera camera) {
    map_renderer_update(fixture->map_renderer, &camera, 0);
    map_renderer_draw_background(fixture->map_renderer);
    map_renderer_draw_terrain(fixture->map_renderer);
    return test_display_capture(fixture->display);
}

static Camera looking_at(float x, float y, float fov) {
    return (Camera){{0, 0, 640, 360}, {x, y}, fov};
}

static void check_no_holes(Fixture *fixture, Camera camera) {
    Image image = render(fixture, camera);
    const int32_t outside =
        image.width * image.height - (int32_t)(camera.viewport.width * camera.viewport.height);
    assert_int_equal(count_colour(&image, colour_rgb(0)), outside);
    image_release(&image);
}

static void check_theme(const char *name, void *count) {
    theme_destroy(load_theme(name));
    Fixture fixture = set_up(load_quarry(), name);
    for (int32_t i = 0; i < 12; i++) {
        check_no_holes(&fixture, looking_at(233.3F * (float)i - 200, 151.7F * (float)i - 100,
                                            1.35F - 0.04F * (float)i));
    }
    tear_down(&fixture);
    ++*(int32_t *)count;
}

TEST(every_theme_fills_the_view_while_moving_and_zooming) {
    char themes[PATH_SIZE];
    path_of_shipped(themes, "assets/themes");
    int32_t count = 0;
    folder_visit(themes, check_theme, &count);
    assert_between(count, 3, 100);
}

TEST(a_viewport_is_filled_and_nothing_beyond_it) {
    Fixture fixture = set_up(load_quarry(), NULL);
    check_no_holes(&fixture, (Camera){{321, 7, 301, 333}, {900, 700}, 1.35F});
    tear_down(&fixture);
}

TEST(chunks_on_screen_match_one_painting_without_seams) {
    Fixture fixture = set_up(load_quarry(), NULL);
    Theme *theme = load_theme(DESIGN_DEFAULT_THEME);
    TerrainPainter painter;
    terrain_painter_init(&painter, fixture.map, theme, (MarkDisplay){0}, 0.5F);
    Image whole = terrain_painter_paint(&painter, (PixelRect){400 - 320, 500 - 180, 640, 360});
    Image screen = render(&fixture, looking_at(800, 1000, 1.5F));
    int32_t opaque = 0;
    for (int32_t i = 0; i < whole.width * whole.height; i++) {
        if (whole.pixels[i].alpha == 255) {
            opaque++;
            assert_true(colours_match(whole.pixels[i], screen.pixels[i]));
        }
    }
    assert_between(opaque, 50000, 200000);
    image_release(&screen);
    image_release(&whole);
    terrain_painter_release(&painter);
    theme_destroy(theme);
    tear_down(&fixture);
}

TEST(terrain_is_sharp_again_once_the_fov_settles) {
    Fixture fixture = set_up(load_quarry(), NULL);
    const Camera wider = looking_at(800, 1000, 1.2F);
    check_no_holes(&fixture, looking_at(800, 1000, 1.35F));
    for (int32_t frame = 0; frame < 40; frame++) {
        map_renderer_update(fixture.map_renderer, &wider, 0);
    }
    const Image settled = render(&fixture, wider);
    test_display_reset_renderer(fixture.display);
    assert_int_equal(count_differences(settled, render(&fixture, wider)), 0);
    tear_down(&fixture);
}

TEST(an_unknown_theme_or_a_path_gives_the_default) {
    const char *const names[] = {"no-such-theme", "../themes/tundra"};
    for (int32_t i = 0; i < COUNT_OF(names); i++) {
        Fixture unknown = set_up(load_quarry(), names[i]);
        const Image image = render(&unknown, looking_at(800, 600, 1.35F));
        tear_down(&unknown);
        Fixture standard = set_up(load_quarry(), NULL);
        assert_int_equal(count_differences(image, render(&standard, looking_at(800, 600, 1.35F))),
                         0);
        tear_down(&standard);
    }
}

TEST(the_grids_opacity_is_the_scaling_factor_times_its_base) {
    Fixture fixture = set_up(load_quarry(), NULL);
    const Camera camera = looking_at(0, 0, 3); // one pixel to a unit
    map_renderer_update(fixture.map_renderer, &camera, 0);
    map_renderer_draw_grid(fixture.map_renderer, 0.4F);
    Image image = test_display_capture(fixture.display);
    assert_near(image_at(&image, 320 + 64, 180)->red, 0.4 * 255, 2);
    // No line joins the dots.
    assert_int_equal(image_at(&image, 320 + 64, 190)->red, 0);
    assert_int_equal(image_at(&image, 320 + 74, 180)->red, 0);
    image_release(&image);
    tear_down(&fixture);
}

TEST(crossing_the_largest_map_keeps_a_bounded_number_of_chunks) {
    Display *display = test_display_open(64, 64);
    Map *map = map_create("vast", MAP_MAX_SIDE, MAP_MAX_AREA / MAP_MAX_SIDE);
    Theme *theme = load_theme(DESIGN_DEFAULT_THEME);
    ChunkCache chunks = {0};
    terrain_painter_init(&chunks.painter, map, theme, (MarkDisplay){0}, 1);
    for (int32_t step = 0; step < MAP_MAX_SIDE * TILE_SIZE / CHUNK_SIDE; step += 8) {
        assert_true(chunk_cache_paint(&chunks, display_canvas(display),
                                      (PixelRect){step, step, 4, 3}, 12, (uint64_t)step));
    }
    assert_between(chunks.chunks.count, 12, 400);
    chunk_cache_release(&chunks, display_canvas(display));
    theme_destroy(theme);
    map_destroy(map);
    display_destroy(display);
}

// Three cells down the middle of a map of 3 x 3. Past the last kind they are freeze, then bare.
static Map *marked_column(int32_t kind) {
    Map *map = map_create("marked", 3, 3);
    for (int32_t cell = 1; cell < 9; cell += 3) {
        map->tiles[cell] = kind == MARK_KIND_COUNT ? TILE_FREEZE : TILE_AIR;
        if (kind < MARK_KIND_COUNT) {
            *LIST_ADD(map->marks.all) = mark_default((MarkKind)kind);
            map->marks.all.items[cell / 3].cell = cell;
        }
    }
    map_finalise(map);
    return map;
}

static Image paint_whole(const Map *map, const Theme *theme) {
    TerrainPainter painter;
    terrain_painter_init(&painter, map, theme, (MarkDisplay){.is_plain = true}, 1);
    const Image image =
        terrain_painter_paint(&painter, (PixelRect){0, 0, 3 * TILE_SIZE, 3 * TILE_SIZE});
    terrain_painter_release(&painter);
    return image;
}

static int32_t count_different(const Image *a, const Image *b) {
    int32_t count = 0;
    for (int32_t i = 0; i < a->width * a->height; i++) {
        count += !colours_match(a->pixels[i], b->pixels[i]);
    }
    return count;
}

TEST(freeze_and_every_static_mark_differ_from_each_other_and_from_a_plain_tile) {
    enum { KINDS = MARK_KIND_COUNT + 1 };
    Theme *theme = load_theme(DESIGN_DEFAULT_THEME);
    Image images[KINDS];
    for (int32_t kind = 0; kind < KINDS; kind++) {
        Map *map = marked_column(kind);
        Map *bare = marked_column(KINDS);
        if (race_tile_style(kind)->is_on_walls) {
            map->tiles[4] = bare->tiles[4] = TILE_SOLID;
        }
        images[kind] = paint_whole(map, theme);
        Image without = paint_whole(bare, theme);
        const bool is_static = kind != MARK_DOOR && !mark_is_machine((MarkKind)kind);
        assert_int_equal(count_different(&images[kind], &without) > 500, is_static);
        for (int32_t other = 0; is_static && other < kind; other++) {
            assert_true(count_different(&images[kind], &images[other]) > 50);
        }
        image_release(&without);
        map_destroy(bare);
        map_destroy(map);
    }
    for (int32_t kind = 0; kind < KINDS; kind++) {
        image_release(&images[kind]);
    }
    theme_destroy(theme);
}

static bool pictures_equal(const TilePicture *a, const TilePicture *b) {
    bool equal = a->count == b->count;
    for (int32_t i = 0; equal && i < a->count; i++) {
        equal = a->layers[i].icon == b->layers[i].icon && a->layers[i].angle == b->layers[i].angle;
    }
    return equal;
}

// The others are strengths and ranges, or show in how a machine moves.
TEST(a_marks_picture_tells_its_direction_weapon_count_time_number_and_style) {
    static const MarkField FIELDS[] = {
        MARK_FIELD_NUMBER,  MARK_FIELD_SECONDS,    MARK_FIELD_MINUTES,     MARK_FIELD_WAYS,
        MARK_FIELD_DEGREES, MARK_FIELD_STYLE,      MARK_FIELD_WEAPON,      MARK_FIELD_JUMPS,
        MARK_FIELD_HELD,    MARK_FIELD_NOT_GROUND, MARK_FIELD_GROUND_ONLY, MARK_FIELD_KEEPS_SPEED};
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        Mark usual = mark_default(kind);
        usual.limit = 500;
        const TilePicture before = race_tile_picture(&usual);
        Mark largest = usual;
        for (int32_t i = 0; i < COUNT_OF(FIELDS) && kind != MARK_DOOR; i++) {
            const MarkRange range = mark_range(kind, FIELDS[i]);
            const int32_t value = FIELDS[i] == MARK_FIELD_DEGREES ? 90
                                  : FIELDS[i] == MARK_FIELD_WAYS  ? WAY_UP
                                                                  : range.max;
            Mark changed = usual;
            Error error;
            if (range.max > 0) {
                require(mark_set(&changed, FIELDS[i], value, &error) &&
                        mark_set(&largest, FIELDS[i], range.max, &error));
                const TilePicture after = race_tile_picture(&changed);
                assert_string_equal(pictures_equal(&before, &after) ? mark_name(kind) : "", "");
            }
        }
        assert_between(race_tile_picture(&largest).count, 0, MAX_PICTURE_LAYERS - 1);
    }
}

// One pixel to a unit, on the middle of a map of 3 x 3.
static Image render_marks(Fixture *fixture, Seconds time) {
    const Camera camera = {{0, 0, 96, 96}, {48, 48}, 1080.0F / 96};
    map_renderer_update(fixture->map_renderer, &camera, time);
    map_renderer_draw_background(fixture->map_renderer);
    map_renderer_draw_terrain(fixture->map_renderer);
    Image screen = test_display_capture(fixture->display);
    const Image image = image_crop(&screen, (PixelRect){0, 0, 96, 96});
    image_release(&screen);
    return image;
}

// Releases both.
static int32_t difference_of(Image a, Image b) {
    const int32_t count = count_different(&a, &b);
    image_release(&a);
    image_release(&b);
    return count;
}

TEST(one_renderer_follows_the_mode_and_the_plain_setting_at_once) {
    static const int32_t KINDS[] = {MARK_START, MARK_DOOR, MARK_SPRING, RACE_TILE_STYLE_FREEZE};
    for (int32_t i = 0; i < COUNT_OF(KINDS); i++) {
        Fixture fixture = set_up(marked_column(KINDS[i]), NULL);
        const MarkDisplay displays[] = {{.hidden = UINT64_MAX},
                                        mark_display_for(mode_named("dm"), false),
                                        mark_display_for(mode_named("race"), false),
                                        mark_display_for(mode_named("race"), true)};
        Image images[COUNT_OF(displays)];
        for (int32_t j = 0; j < COUNT_OF(displays); j++) {
            map_renderer_set_marks(fixture.map_renderer, displays[j]);
            images[j] = render_marks(&fixture, 0);
        }
        assert_int_equal(count_different(&images[0], &images[1]) > 0, KINDS[i] == MARK_SPRING);
        assert_true(difference_of(images[0], images[3]) > 500);
        assert_int_equal(difference_of(images[1], images[2]) > 500, KINDS[i] != MARK_SPRING);
        tear_down(&fixture);
    }
}

TEST(what_a_switch_controls_shows_its_state_and_a_lever_its_time) {
    static const int32_t KINDS[] = {MARK_DOOR, MARK_SWITCHED_FREEZE, MARK_SWITCH_OFF};
    static const Switch STATES[] = {{0}, {true, 9 * STEPS_PER_SECOND}, {true, STEPS_PER_SECOND}};
    for (int32_t i = 0; i < COUNT_OF(KINDS); i++) {
        Map *map = marked_column(KINDS[i]);
        for (int32_t j = 0; j < map->marks.all.count; j++) {
            map->marks.all.items[j].number = 1;
            map->marks.all.items[j].seconds = KINDS[i] == MARK_SWITCH_OFF ? 9 : 0;
        }
        Fixture fixture = set_up(map, NULL);
        Image images[COUNT_OF(STATES)];
        for (int32_t j = 0; j < COUNT_OF(STATES); j++) {
            const Switch switches[MARK_NUMBERS] = {[1] = STATES[j]};
            map_renderer_set_mark_state(fixture.map_renderer, switches, NULL);
            image_release((Image[]){render_marks(&fixture, 1)}); // a second to swing
            images[j] = render_marks(&fixture, 0);
        }
        assert_int_equal(count_different(&images[1], &images[2]) > 50, KINDS[i] == MARK_SWITCH_OFF);
        assert_true(difference_of(images[0], images[1]) > 300);
        image_release(&images[2]);
        tear_down(&fixture);
    }
}

TEST(a_spring_moves_only_when_it_is_used) {
    static const Switch SWITCHES[MARK_NUMBERS];
    Fixture fixture = set_up(marked_column(MARK_SPRING), NULL);
    for (int32_t is_near = 0; is_near <= 1; is_near++) {
        const Image before = render_marks(&fixture, 0);
        MarkUses uses = {0};
        mark_uses_add(&uses, (Vec2){is_near == 1 ? 48 : 200, 48});
        mark_uses_update(&uses, 0.05F);
        map_renderer_set_mark_state(fixture.map_renderer, SWITCHES, &uses);
        assert_int_equal(difference_of(before, render_marks(&fixture, 0)) > 200, is_near);
    }
    tear_down(&fixture);
}

// '#' is a wall, '~' freeze, and a digit a checkpoint with that number.
static Map *map_of_rows(const char *const *rows, int32_t height) {
    const int32_t width = (int32_t)strlen(rows[0]);
    Map *map = map_create("rows", width, height);
    for (int32_t cell = 0; cell < width * height; cell++) {
        const char tile = rows[cell / width][cell % width];
        map->tiles[cell] = tile == '#' ? TILE_SOLID : tile == '~' ? TILE_FREEZE : TILE_AIR;
        if (tile >= '1' && tile <= '9') {
            *LIST_ADD(map->marks.all) =
                (Mark){.cell = cell, .kind = MARK_CHECKPOINT, .number = (uint8_t)(tile - '0')};
        }
    }
    map_finalise(map);
    return map;
}

TEST(equal_marks_that_touch_are_one_region_with_one_banner_on_its_floor) {
    static const char *const ROWS[] = {"1.1.2..1", "1.1.2...", "111..2..", ".1...2..", ".#......"};
    Map *map = map_of_rows(ROWS, COUNT_OF(ROWS));
    MarkRegions found = mark_regions_find(map);
    assert_int_equal(found.regions.count, 3);
    const MarkRegion first = found.regions.items[0];
    assert_true(first.columns == 3 && first.rows == 4 && first.cell_count == 8);
    int32_t anchors = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        anchors += found.cells[i].is_anchor;
        if (found.cells[i].region == 0) {
            assert_int_equal(found.cells[i].is_anchor, map->marks.all.items[i].cell == 3 * 8 + 1);
        }
    }
    assert_int_equal(anchors, 3);
    mark_regions_release(&found);
    map_destroy(map);
}

TEST(freeze_is_water_only_in_a_basin) {
    static const char *const ROWS[] = {"#~~~#...", "#...#.~.", "#~~~#~~.", "########"};
    Map *map = map_of_rows(ROWS, COUNT_OF(ROWS));
    assert_true(ice_is_water(map, 2, 2));
    assert_false(ice_is_water(map, 2, 0) || ice_is_water(map, 5, 2) || ice_is_water(map, 6, 1));
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_theme_fills_the_view_while_moving_and_zooming),
        cmocka_unit_test(a_viewport_is_filled_and_nothing_beyond_it),
        cmocka_unit_test(chunks_on_screen_match_one_painting_without_seams),
        cmocka_unit_test(terrain_is_sharp_again_once_the_fov_settles),
        cmocka_unit_test(an_unknown_theme_or_a_path_gives_the_default),
        cmocka_unit_test(the_grids_opacity_is_the_scaling_factor_times_its_base),
        cmocka_unit_test(crossing_the_largest_map_keeps_a_bounded_number_of_chunks),
        cmocka_unit_test(freeze_and_every_static_mark_differ_from_each_other_and_from_a_plain_tile),
        cmocka_unit_test(a_marks_picture_tells_its_direction_weapon_count_time_number_and_style),
        cmocka_unit_test(one_renderer_follows_the_mode_and_the_plain_setting_at_once),
        cmocka_unit_test(what_a_switch_controls_shows_its_state_and_a_lever_its_time),
        cmocka_unit_test(a_spring_moves_only_when_it_is_used),
        cmocka_unit_test(equal_marks_that_touch_are_one_region_with_one_banner_on_its_floor),
        cmocka_unit_test(freeze_is_water_only_in_a_basin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
