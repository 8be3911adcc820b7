// Client parts in a match: split screen, drawing, demos, and the cache of downloads.
#include "client/screens/demo/demo_viewer.h"
#include "client/storage/download_cache.h"
#include "shared/base/file_write.h"
#include "shared/mod/mod_folder.h"
#include "tests/support/mod_fixture.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/match_fixture.h"
#include "tests/unit/demo_fixture.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 180 };

// The shared state counts seconds, and each is a message too.
static const char CLOCK_SERVER[] = C_SOURCE(void on_tick(void) {
    static int32_t ticks;
    if (++ticks % HL_TICKS_PER_SECOND == 0) {
        const int32_t seconds = ticks / HL_TICKS_PER_SECOND;
        hl_set_shared(&seconds, sizeof seconds);
        hl_send_to_client(HL_EVERYONE, &seconds, sizeof seconds);
    }
});

// Its colour has the shared state as red, the messages so far as green, and the viewer as blue.
static const char CLOCK_CLIENT[] = C_SOURCE(
    static uint32_t messages; void on_message(void) { messages++; } void draw_hud(void) {
        uint32_t seconds = 0;
        hl_shared(&seconds, sizeof seconds);
        hl_fill_rect(-5000, -5000, 10000, 10000,
                     seconds << 24 | messages << 16 | (uint32_t)(hl_viewer() + 1) << 8 | 0xFF);
    });

static int build_mod(void **unused) {
    (void)unused;
    mod_fixture_build("clock", NULL, CLOCK_SERVER, CLOCK_CLIENT);
    return 0;
}

// At a place that the HUD leaves free.
static Colour colour_in(const Image *image, Rect viewport) {
    return *image_at(image, round_to_int(viewport.x + viewport.width * 0.2F),
                     round_to_int(viewport.y + viewport.height * 0.45F));
}

static MatchFixture *open_match(const char *config, int32_t players) {
    return match_fixture_open_on(
        test_display_open(WIDTH, HEIGHT),
        mod_fixture_network(config, fixture_hall_map(60), (ServerServices){0}), "Ada", players);
}

TEST(each_viewport_of_a_split_screen_is_drawn_for_its_own_player) {
    MatchFixture *fixture = open_match("\"mod\": \"clock\"", 3);
    Image image = fixture_draw(fixture);
    for (int32_t i = 0; i < 3; i++) {
        const Colour colour = colour_in(&image, fixture->match->split.viewports[i]);
        const int32_t seat = fixture->match->players.items[i].seat;
        assert_int_equal(colour.blue, fixture->model->seats[seat].player + 1);
        assert_int_equal(colour.red, 4);
        assert_int_equal(colour.green, 4);
    }
    assert_int_not_equal(colour_in(&image, fixture->match->split.spare).red, 4);
    image_release(&image);
    match_fixture_close(fixture);
}

TEST(the_shipped_mods_draw_in_all_four_viewports_within_their_limits) {
    static const char *const RULES[] = {"gungame", "infection", "hill"};
    for (int32_t i = 0; i < COUNT_OF(RULES); i++) {
        char config[256];
        snprintf(config, sizeof config,
                 "\"mod\": \"weather,%s\", \"mod-setting\": \"weather.rain=4\"", RULES[i]);
        MatchFixture *fixture = open_match(config, MAX_SEATS);
        Error error;
        require(local_match_load(fixture->match, &fixture->mods, &error));
        mod_runner_wait(fixture->match->mods);
        fixture_settle(fixture);
        for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
            ModView view;
            require(player_view_for_mods(fixture->match->players.items[seat].view, &view));
            assert_true(view.layers->background.commands.count > 50);
            assert_true(view.layers->foreground.commands.count > 20);
            assert_true(view.layers->hud.commands.count > 0);
        }
        assert_int_equal(count_in(take_log(), "the mod "), 0);
        match_fixture_close(fixture);
    }
}

// --- Drawing

static Image draw_with(MatchFixture *fixture, const char *name, const char *source) {
    Error error;
    Mod *mod = mod_load_folder(mod_fixture_build(name, NULL, NULL, source), &error);
    require(mod != NULL);
    fixture->mods = (ModChoices){{{.mod = mod}}, .own_count = 1};
    const Image image = fixture_draw(fixture);
    fixture->mods.own_count = 0;
    mod_release(mod);
    return image;
}

// No time passes after this, so only a mod can change the picture.
static MatchFixture *open_still_match(bool has_roof) {
    Map *map = fixture_hall_map(60);
    memset(map->tiles, has_roof ? TILE_SOLID : TILE_AIR, (size_t)map->width);
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(WIDTH, HEIGHT),
                              mod_fixture_network("", map, (ServerServices){0}), "Ada", 1);
    for (int32_t i = 0; i < 8; i++) {
        Image image = fixture_draw(fixture);
        image_release(&image);
    }
    return fixture;
}

TEST(a_background_covers_the_back_wall_of_a_cave_and_not_its_floor) {
    MatchFixture *fixture = open_still_match(true);
    Image plain = fixture_draw(fixture);
    Image covered = draw_with(
        fixture, "cover",
        "void draw_background(void) { hl_fill_rect(-5000, -5000, 10000, 10000, 0xFF00FFFF); }");
    assert_true(image_at(&plain, WIDTH / 4, HEIGHT / 4)->blue < 100); // so it is no sky
    assert_true(colours_match(*image_at(&covered, WIDTH / 4, HEIGHT / 4), colour_rgb(0xFF00FF)));
    assert_true(colours_match(*image_at(&covered, WIDTH / 2, HEIGHT * 3 / 4),
                              *image_at(&plain, WIDTH / 2, HEIGHT * 3 / 4)));
    image_release(&covered);
    image_release(&plain);
    match_fixture_close(fixture);
}

TEST(a_tint_darkens_the_sky_and_not_the_ground) {
    MatchFixture *fixture = open_still_match(false);
    Image plain = fixture_draw(fixture);
    Image tinted =
        draw_with(fixture, "tint", "void draw_background(void) { hl_tint_backdrop(0xFF00FF80); }");
    const Colour sky = *image_at(&plain, WIDTH / 4, HEIGHT / 4);
    assert_true(sky.green > 100);
    assert_true(colours_match(*image_at(&tinted, WIDTH / 4, HEIGHT / 4),
                              (Colour){sky.red, sky.green / 2, sky.blue, 255}));
    assert_true(colours_match(*image_at(&tinted, WIDTH / 2, HEIGHT * 3 / 4),
                              *image_at(&plain, WIDTH / 2, HEIGHT * 3 / 4)));
    image_release(&tinted);
    assert_int_equal(count_differences(plain, fixture_draw(fixture)), 0);
    match_fixture_close(fixture);
}

TEST(a_gradient_triangle_mixes_its_corners_colours) {
    MatchFixture *fixture = open_still_match(false);
    Image image = draw_with(fixture, "corners",
                            "void draw_hud(void) { hl_fill_gradient_triangle(0, 0, 0xFF0000FF, "
                            "3840, 0, 0x00FF00FF, 0, 3240, 0x0000FFFF); }");
    const Colour mixed = *image_at(&image, WIDTH / 2, HEIGHT / 2);
    assert_true(colours_match(mixed, (Colour){149, 64, 42, 255}));
    image_release(&image);
    match_fixture_close(fixture);
}

// The map is left out under an opaque rectangle, but only where that is really drawn.
TEST(an_opaque_rectangle_leaves_no_hole_in_the_map) {
    MatchFixture *fixture = open_still_match(false);
    Image plain = fixture_draw(fixture);
    Image covered = draw_with(
        fixture, "opaque", "void draw_hud(void) { hl_fill_rect(126, 222, 702, 630, 0xFF00FFFF); }");
    const Rect area = {21, 37, 117, 105};
    for (int32_t y = 0; y < HEIGHT; y++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            assert_true(rect_contains(area, (Vec2){(float)x + 0.5F, (float)y + 0.5F}) ||
                        colours_match(*image_at(&covered, x, y), *image_at(&plain, x, y)));
        }
    }
    assert_between(count_colour(&covered, colour_rgb(0xFF00FF)), 10000, 117 * 105);
    image_release(&covered);
    const Image after_trap =
        draw_with(fixture, "trapping",
                  "void draw_hud(void) { hl_fill_rect(0, 0, 900, 900, 0xFF00FFFF);"
                  "hl_tint_backdrop(0xFF); __builtin_trap(); }");
    assert_int_equal(count_differences(plain, after_trap), 0);
    assert_int_equal(take_alerts("trapping is switched off"), 1);
    match_fixture_close(fixture);
}

// --- Demos

typedef struct {
    const MatchFixture *fixture;
    DemoPlayer *player;
    DemoViewer *viewer;
    Seconds now;
} Playback;

static Colour play_for(Playback *playback, int32_t frames) {
    Display *display = playback->fixture->display;
    for (int32_t i = 0; i < frames; i++) {
        Error error;
        playback->now += 0.05;
        require(demo_viewer_load(playback->viewer, &(ModChoices){0}, &error));
        demo_viewer_update(playback->viewer, display_area(display), 1, playback->now);
    }
    demo_viewer_draw(playback->viewer, playback->fixture->art.canvas);
    Image image = test_display_capture(display);
    const Colour colour = colour_in(&image, display_area(display));
    image_release(&image);
    return colour;
}

// The recordings begin in the match's first half second.
static void expect_replay(MatchFixture *fixture, Demo *demo) {
    Playback playback = {fixture, .player = demo_player_create(demo)};
    playback.viewer =
        demo_viewer_create(playback.player, &fixture->art, &fixture->prefs, (CueSink){0});
    Colour colour = play_for(&playback, 47);
    assert_int_equal(colour.red, 2);
    assert_int_equal(colour.green, 2);

    // The very next frame has the state of that moment, and none of the messages before it.
    demo_player_seek(playback.player, 17.2);
    colour = play_for(&playback, 1);
    assert_int_equal(colour.red, 17);
    assert_int_equal(colour.green, 0);
    demo_player_seek(playback.player, 6.2);
    assert_int_equal(play_for(&playback, 1).red, 6);
    colour = play_for(&playback, 20);
    assert_int_equal(colour.red, 7);
    assert_int_equal(colour.green, 1);
    demo_viewer_destroy(playback.viewer);
    demo_player_destroy(playback.player);
}

TEST(a_demo_replays_a_mod_from_its_own_copy_and_after_any_seek) {
    const char *folder = scratch_path("recorded");
    DemoIo *server_io = demo_io_create(folder);
    DemoIo *client_io = demo_io_create(folder);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"clock\", \"record-demos\": true", fixture_hall_map(60),
                            (ServerServices){.demos = server_io});
    const TestClient *client = test_network_add_client_with(
        network,
        (SessionSetup){
            .join.profile.name = "Bea", .identity = identity_create(), .demos = client_io},
        0, CLEAN_LINK);
    session_record(client->session, RECORDING_AUTOMATIC);
    test_network_run(network, 20);
    require(clip_recorder_save(session_clips(client->session), &(Error){""}));
    test_network_destroy(network);
    demo_io_destroy(server_io);
    demo_io_destroy(client_io);

    MatchFixture *fixture = open_match("", 1);
    expect_replay(fixture, open_only(folder, DEMOS_AUTOMATIC));
    expect_replay(fixture, open_only(folder, DEMOS_CLIPS));
    expect_replay(fixture, open_only(folder, DEMOS_SERVER));
    match_fixture_close(fixture);
}

// --- The cache

TEST(a_mod_is_downloaded_once_and_again_if_its_copy_is_damaged) {
    TestNetwork *network = mod_fixture_network("\"mod\": \"gungame\"", NULL, (ServerServices){0});
    network->map_cache = scratch_path("cache");
    const TestClient *first = fixture_client(network, "a", CLEAN_LINK);
    const Package *package = &first->model->mods[0].active.mod->package;
    const int64_t downloading = first->bytes_down;
    assert_true(fixture_client(network, "b", CLEAN_LINK)->bytes_down <
                downloading - (int64_t)package->data.size / 2);

    mod_cache_store(network->map_cache,
                    &(Package){.digest = package->digest, .data = {(uint8_t *)"torn", 4}});
    assert_int_equal(fixture_client(network, "c", CLEAN_LINK)->model->mod_count, 1);
    assert_contains(take_log(), "fetching the mod again");
    Mod *cached = mod_cache_find(network->map_cache, package->digest);
    assert_non_null(cached);
    mod_release(cached);
    test_network_destroy(network);
}

static void old_download_path(char path[PATH_SIZE], const char *cache, int32_t number) {
    snprintf(path, PATH_SIZE, "%s/%064x.hlmod", cache, number);
}

// The old downloads are sparse files, and the first is the oldest.
static void expect_pruned(const char *name, int32_t count, off_t size, int32_t removed) {
    const char *cache = scratch_path(name);
    char path[PATH_SIZE];
    Error error;
    require(folder_create(cache, &error));
    for (int32_t i = 0; i < count; i++) {
        old_download_path(path, cache, i);
        const int file = open(path, O_CREAT | O_WRONLY | O_CLOEXEC, 0600);
        const struct timespec times[] = {{.tv_sec = 1000 + i}, {.tv_sec = 1000 + i}};
        require(file >= 0 && ftruncate(file, size) == 0 && futimens(file, times) == 0);
        close(file);
    }
    snprintf(path, sizeof path, "%s/mine.hlmod", name);
    const char *players_own = scratch_file(path, "kept");
    Mod *mod = mod_load_folder(scratch_path("mods/clock"), &error);
    require(mod != NULL);
    mod_cache_store(cache, &mod->package);
    for (int32_t i = 0; i < count; i++) {
        old_download_path(path, cache, i);
        assert_int_equal(file_exists(path), i >= removed);
    }
    assert_true(file_exists(players_own));
    Mod *cached = mod_cache_find(cache, mod->package.digest);
    assert_non_null(cached);
    mod_release(cached);
    mod_release(mod);
}

TEST(the_oldest_downloads_go_past_200_files_or_256_megabytes) {
    expect_pruned("many", 204, 1, 5);
    expect_pruned("large", 18, 16 << 20, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_viewport_of_a_split_screen_is_drawn_for_its_own_player),
        cmocka_unit_test(the_shipped_mods_draw_in_all_four_viewports_within_their_limits),
        cmocka_unit_test(a_background_covers_the_back_wall_of_a_cave_and_not_its_floor),
        cmocka_unit_test(a_tint_darkens_the_sky_and_not_the_ground),
        cmocka_unit_test(a_gradient_triangle_mixes_its_corners_colours),
        cmocka_unit_test(an_opaque_rectangle_leaves_no_hole_in_the_map),
        cmocka_unit_test(a_demo_replays_a_mod_from_its_own_copy_and_after_any_seek),
        cmocka_unit_test(a_mod_is_downloaded_once_and_again_if_its_copy_is_damaged),
        cmocka_unit_test(the_oldest_downloads_go_past_200_files_or_256_megabytes),
    };
    return cmocka_run_group_tests(tests, build_mod, NULL);
}
