// Client parts in a match: split screen, demos, and the cache of downloads.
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

// Both recordings begin in the match's first half second.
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
    test_network_destroy(network);
    demo_io_destroy(server_io);
    demo_io_destroy(client_io);

    MatchFixture *fixture = open_match("", 1);
    expect_replay(fixture, open_only(folder, DEMOS_AUTOMATIC));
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
        cmocka_unit_test(a_demo_replays_a_mod_from_its_own_copy_and_after_any_seek),
        cmocka_unit_test(a_mod_is_downloaded_once_and_again_if_its_copy_is_damaged),
        cmocka_unit_test(the_oldest_downloads_go_past_200_files_or_256_megabytes),
    };
    return cmocka_run_group_tests(tests, build_mod, NULL);
}
