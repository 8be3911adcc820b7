// A sound device that comes and goes. SDL's disk driver stands in for it.
#include "client/view/sound/game_audio.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The driver opens a link, which can be pointed at another file.
static void plug_in(const char *file) {
    require(symlink(file, scratch_path("next")) == 0);
    require(rename(scratch_path("next"), scratch_path("device")) == 0);
}

static bool holds_sound(const char *file) {
    Bytes bytes = {0};
    Error error;
    bool found = false;
    if (file_read(file, 256 << 20, &bytes, &error)) {
        for (size_t i = 0; i < bytes.size; i++) {
            found |= bytes.data[i] != 0;
        }
    }
    free(bytes.data);
    return found;
}

static void expect_sound_to_return(const char *bad_device, const char *alert, const char *file) {
    plug_in(bad_device);
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("device"), 1);
    Audio *audio = game_audio_create();
    audio_start(audio);
    const Seconds deadline = clock_now() + 60;
    while (take_alerts(alert) == 0) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.02);
    }
    plug_in(file);
    while (!holds_sound(file)) {
        require(clock_now() < deadline);
        game_audio_play_interface(audio, SOUND_CLICK);
        clock_sleep_until(clock_now() + 0.05);
    }
    audio_destroy(audio);
}

TEST(sound_starts_when_a_device_appears) {
    expect_sound_to_return(scratch_path("nowhere/sound.raw"), "playing without sound",
                           scratch_path("first.raw"));
}

// It opens, and then fails as an unplugged one does.
TEST(sound_returns_after_the_device_is_lost) {
    expect_sound_to_return("/dev/full", "the device was lost", scratch_path("second.raw"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sound_starts_when_a_device_appears),
        cmocka_unit_test(sound_returns_after_the_device_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
