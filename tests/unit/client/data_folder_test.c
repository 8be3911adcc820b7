// The game as a program, on a data folder in which something is wrong.
#include "client/platform/graphics/image_source.h"
#include "client/ui/toasts.h"
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/support/process.h"
#include "tests/unit/client/test_display.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

static const char PROGRAM[] = BIN_DIR "/hookline";

#define GAME(...)                                                                                  \
    PROCESS_START("env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", PROGRAM, "--window",    \
                  "400x240", "--fps", "30", __VA_ARGS__)

static void make_folder(const char *name) {
    Error error;
    require(folder_create(scratch_path(name), &error));
}

static void expect_end(Process *game, int code, const char *cause) {
    assert_int_equal(process_await_exit(game), code);
    assert_contains(process_log(game), cause);
    process_destroy(game);
}

// Stops the game once it has logged `text`, and counts the alerts' colour in its last frame.
static int32_t count_alert_pixels(Process *game, const char *text) {
    process_await_log(game, text);
    process_signal(game, SIGTERM);
    expect_end(game, EXIT_DONE, text);
    ImageSource source;
    Error error;
    require(image_source_load(&source, scratch_path("last.png"), (Vec2){0}, &error));
    const int32_t count = count_colour(&source.bitmap, COLOUR_ALERT);
    image_source_release(&source);
    return count;
}

TEST(a_damaged_identity_shows_in_the_menu_and_in_a_match_and_is_left_alone) {
    const char *folder = scratch_path("key");
    const char *shot = scratch_path("last.png");
    assert_between(
        count_alert_pixels(GAME("--data-dir", folder, "--screenshot", shot), "menu: /play"), 0,
        200);
    const char *path = scratch_file("key/identity.json", "{\"version\": 1, \"sec");
    const uint64_t stamp = file_change_stamp(path);
    assert_true(count_alert_pixels(GAME("--data-dir", folder, "--screenshot", shot),
                                   "Restore identity.json") > 2000);
    assert_true(count_alert_pixels(GAME("--data-dir", folder, "--screenshot", shot, "--play"),
                                   "playing dm") > 2000);
    assert_true(file_change_stamp(path) == stamp);
}

TEST(a_data_folder_that_cannot_be_made_shows) {
    scratch_file("file", "");
    assert_true(count_alert_pixels(GAME("--data-dir", scratch_path("file/data"), "--screenshot",
                                        scratch_path("last.png")),
                                   "Make the data folder writable") > 2000);
}

TEST(the_usual_folder_becomes_private_and_loses_its_drafts) {
    make_folder("hookline/runs");
    require(chmod(scratch_path("hookline"), 0755) == 0);
    const char *draft = scratch_file("hookline/runs/settings.json.4242.draft", "{");
    expect_end(GAME("--duration", "0"), EXIT_DONE, "menu: /play");
    struct stat status;
    require(stat(scratch_path("hookline"), &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0700);
    assert_false(file_exists(draft));
}

TEST(a_hangup_ends_the_game_with_its_settings_saved) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "0");
    Process *game = GAME("--data-dir", scratch_path("hangup"), "--connect", address);
    process_await_log(game, "playing dm");
    process_signal(game, SIGHUP);
    expect_end(game, EXIT_DONE, "scores on leaving");
    process_destroy(server);
    Bytes bytes;
    Error error;
    require(file_read(scratch_path("hangup/settings.json"), 1 << 20, &bytes, &error));
    assert_contains((const char *)bytes.data, address);
    free(bytes.data);
}

TEST(output_that_cannot_be_written_is_a_failure) {
    static const char DEMO[] = TEST_DATA "/released/0.1-race-client.demo";
    expect_end(GAME("--duration", "0", "--screenshot", "/dev/full"), EXIT_FAILED, "No space left");
    expect_end(GAME("--duration", "0", "--demo", DEMO, "--trace", "/dev/full"), EXIT_FAILED,
               "No space left");
    expect_end(PROCESS_START("sh", "-c", "exec \"$0\" --help > /dev/full", PROGRAM), EXIT_FAILED,
               "cannot write to standard output");
}

TEST(a_copy_without_its_assets_is_an_error) {
    make_folder("bare/bin");
    const char *copy = scratch_path("bare/bin/hookline");
    expect_end(PROCESS_START("cp", PROGRAM, copy), 0, "");
    expect_end(PROCESS_START("env", "SDL_VIDEODRIVER=dummy", copy, "--duration", "0"), EXIT_FAILED,
               "files are missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_identity_shows_in_the_menu_and_in_a_match_and_is_left_alone),
        cmocka_unit_test(a_data_folder_that_cannot_be_made_shows),
        cmocka_unit_test(the_usual_folder_becomes_private_and_loses_its_drafts),
        cmocka_unit_test(a_hangup_ends_the_game_with_its_settings_saved),
        cmocka_unit_test(output_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(a_copy_without_its_assets_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
