// The game as a program: its flags, and what it says and returns when things go wrong.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdlib.h>

static const char PROGRAM[] = BIN_DIR "/hookline";

#define TEST_ON_SCREEN(name) static void name(void **screen)

static void expect_end(Process *game, int code, const char *cause) {
    const int actual = process_await_exit(game);
    assert_contains(process_log(game), cause);
    assert_int_equal(actual, code);
    process_destroy(game);
}

TEST(wrong_usage_is_named) {
    expect_end(PROCESS_START(PROGRAM, "--frobnicate"), EXIT_USAGE, "--frobnicate");
    expect_end(PROCESS_START(PROGRAM, "--window", "wide"), EXIT_USAGE, "1280x720");
    expect_end(PROCESS_START(PROGRAM, "--play", "--connect", "127.0.0.1"), EXIT_USAGE, "only one");
    expect_end(PROCESS_START(PROGRAM, "--page", "/attic"), EXIT_USAGE, "/settings/controls");
    expect_end(PROCESS_START(PROGRAM, "--page", "/match"), EXIT_USAGE, "needs --play");
}

TEST(a_missing_or_broken_map_is_named) {
    expect_end(PROCESS_START(PROGRAM, "--play", "--map", "atlantis"), EXIT_FAILED, "atlantis");
    expect_end(PROCESS_START(PROGRAM, "--map", scratch_file("torn.tmj", "{\"width\": ")),
               EXIT_FAILED, "torn.tmj");
}

TEST(a_missing_or_broken_demo_is_named) {
    expect_end(PROCESS_START(PROGRAM, "--demo", scratch_path("gone.demo")), EXIT_FAILED,
               "gone.demo: No such file");
    expect_end(PROCESS_START(PROGRAM, "--demo", scratch_file("torn.demo", "a shopping list")),
               EXIT_FAILED, "torn.demo: it is not a Hookline demo");
    expect_end(PROCESS_START(PROGRAM, "--demo", "any.demo", "--play"), EXIT_USAGE, "--demo");
}

TEST(a_missing_or_broken_route_is_named) {
    expect_end(PROCESS_START(PROGRAM, "--route", scratch_path("gone.run")), EXIT_FAILED,
               "gone.run: No such file");
    expect_end(PROCESS_START(PROGRAM, "--route", scratch_file("torn.run", "{}")), EXIT_FAILED,
               "torn.run: it is not a Hookline run");
    expect_end(PROCESS_START(PROGRAM, "--route", "any.run", "--play"), EXIT_USAGE, "--route");
}

TEST(a_missing_display_is_named) {
    expect_end(PROCESS_START("env", "-i", "LSAN_OPTIONS=detect_leaks=0", "SDL_VIDEODRIVER=x11",
                             PROGRAM, "--duration", "60"),
               EXIT_FAILED, "cannot open the display");
}

TEST_ON_SCREEN(it_plays_against_bots_and_saves_its_last_frame) {
    const char *picture = scratch_path("last.png");
    Process *game = GAME_START(*screen, "--play", "--screenshot", picture);
    process_await_log(game, "playing dm on quarry at 127.0.0.1");
    process_signal(game, SIGTERM);
    expect_end(game, EXIT_DONE, "scores on leaving");

    Bytes bytes;
    Error error;
    require(file_read(picture, 16 << 20, &bytes, &error));
    assert_memory_equal(bytes.data + 1, "PNG", 3);
    assert_true(bytes.size > 20000); // an empty screen packs into far less
    free(bytes.data);
}

TEST_ON_SCREEN(it_shows_a_demo_and_traces_what_it_draws) {
    static const char DEMO[] = TEST_DATA "/released/0.1-race-client.demo";
    const char *trace = scratch_path("demo.jsonl");
    expect_end(GAME_START(*screen, "--demo", DEMO, "--trace", trace, "--duration", "0"), EXIT_DONE,
               "showing a demo of race on course");
    Bytes bytes;
    Error error;
    require(file_read(trace, 1 << 20, &bytes, &error));
    assert_contains((const char *)bytes.data, "\"own\":null,\"others\":[{\"id\":0,");
    free(bytes.data);
}

TEST_ON_SCREEN(a_wrong_password_is_named_and_stays_up_until_the_player_quits) {
    char address[32];
    Process *server = SERVER_START(address, "--password", "sesame");
    expect_end(
        GAME_START(*screen, "--connect", address, "--password", "barley", "--duration", "200"),
        EXIT_FAILED, "wrong password");

    Process *game = GAME_START(*screen, "--connect", address);
    process_await_log(game, "needs a password");
    clock_sleep_until(clock_now() + 0.3);
    assert_true(process_is_running(game));
    XDOTOOL(*screen, "key", "Escape");
    expect_end(game, EXIT_FAILED, "cannot join");
    process_destroy(server);
}

TEST_ON_SCREEN(a_map_that_the_client_lacks_is_downloaded) {
    char address[32];
    Process *server = SERVER_START(address, "--map", corridor_map());
    Process *game = GAME_START(*screen, "--connect", address, "--data-dir", scratch_path("mine"));
    process_await_log(game, "playing dm on corridor");
    assert_true(file_exists(scratch_path("mine/maps")));
    process_destroy(game);
    process_destroy(server);
}

// All three wait on the same silence. A stopped server keeps its port, so nobody else can answer.
TEST_ON_SCREEN(a_dead_server_and_an_unreachable_one_are_named) {
    char doomed_address[32];
    char deaf_address[32];
    Process *doomed = SERVER_START(doomed_address, "--bots", "2");
    Process *deaf = SERVER_START(deaf_address, "--bots", "0");
    process_signal(deaf, SIGSTOP);
    Process *playing = GAME_START(*screen, "--connect", doomed_address, "--duration", "200");
    process_await_log(playing, "playing dm");
    process_signal(doomed, SIGKILL);

    Process *patient = GAME_START(*screen, "--connect", deaf_address, "--duration", "200");
    expect_end(GAME_START(*screen, "--connect", deaf_address, "--duration", "1"), EXIT_FAILED,
               "cannot join");
    expect_end(patient, EXIT_FAILED, "is a server running there");
    expect_end(playing, EXIT_FAILED, "the connection was lost");
    process_destroy(doomed);
    process_destroy(deaf);
}

int main(void) {
    Xvfb screen = xvfb_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_is_named),
        cmocka_unit_test(a_missing_or_broken_map_is_named),
        cmocka_unit_test(a_missing_or_broken_demo_is_named),
        cmocka_unit_test(a_missing_or_broken_route_is_named),
        cmocka_unit_test(a_missing_display_is_named),
        cmocka_unit_test_prestate(it_plays_against_bots_and_saves_its_last_frame, &screen),
        cmocka_unit_test_prestate(it_shows_a_demo_and_traces_what_it_draws, &screen),
        cmocka_unit_test_prestate(a_wrong_password_is_named_and_stays_up_until_the_player_quits,
                                  &screen),
        cmocka_unit_test_prestate(a_map_that_the_client_lacks_is_downloaded, &screen),
        cmocka_unit_test_prestate(a_dead_server_and_an_unreachable_one_are_named, &screen),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    xvfb_stop(&screen);
    return failures;
}
