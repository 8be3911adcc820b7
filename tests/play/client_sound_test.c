// The game as a program, with and without an audio device.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <signal.h>
#include <stdlib.h>

static const char PROGRAM[] = BIN_DIR "/hookline";

// SDL's disk driver is the device, and it fails to open if it cannot write to `tape`.
static Process *join_match(const char *address, const char *tape) {
    char file[PATH_SIZE] = "";
    text_append(file, sizeof file, "SDL_DISKAUDIOFILE=%s", tape);
    Process *game = PROCESS_START("env", "SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=disk", file,
                                  PROGRAM, "--connect", address, "--window", "320x180", "--fps",
                                  "30", "--duration", "60", "--data-dir", scratch_path("data"));
    process_await_log(game, "playing dm");
    return game;
}

static void expect_clean_exit(Process *game) {
    process_signal(game, SIGTERM);
    assert_int_equal(process_await_exit(game), EXIT_DONE);
    process_destroy(game);
}

static bool holds_sound(const char *tape) {
    Bytes bytes;
    Error error;
    if (!file_read(tape, 64 << 20, &bytes, &error)) {
        return false;
    }
    bool found = false;
    for (size_t i = 0; i < bytes.size; i++) {
        found |= bytes.data[i] != 0;
    }
    free(bytes.data);
    return found;
}

TEST(a_match_is_heard) {
    const char *tape = scratch_path("match.raw");
    char address[32];
    Process *server = SERVER_START(address, "--bots", "7");
    Process *game = join_match(address, tape);
    while (process_is_running(game) && !holds_sound(tape)) {
        clock_sleep_until(clock_now() + 0.05);
    }
    assert_true(holds_sound(tape));
    expect_clean_exit(game);
    process_destroy(server);
}

TEST(with_no_audio_device_a_match_is_played_in_silence) {
    char address[32];
    Process *server = SERVER_START(address, "--bots", "7");
    Process *game = join_match(address, scratch_path("no-such-folder/match.raw"));
    process_await_log(game, "playing without sound");
    expect_clean_exit(game);
    process_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_is_heard),
        cmocka_unit_test(with_no_audio_device_a_match_is_played_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
