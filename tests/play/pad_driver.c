#include "tests/play/pad_driver.h"

#include "shared/base/text.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = 32, MAX_FOCUS_STEPS = 200 };

PadDriver pad_driver_start(const Xvfb *screen, const char *const *flags) {
    static int32_t started;
    char name[32];
    snprintf(name, sizeof name, "pads-%d.txt", ++started);
    PadDriver driver = {.menu.screen = screen, .script = scratch_file(name, "")};

    char script[1024];
    snprintf(script, sizeof script, "VIRTUAL_PADS=%s", driver.script);
    // AddressSanitizer otherwise insists on being the first library.
    char sanitizer[1024];
    const char *options = getenv("ASAN_OPTIONS");
    snprintf(sanitizer, sizeof sanitizer, "ASAN_OPTIONS=%s:verify_asan_link_order=0",
             options != NULL ? options : "");
    static const char PRELOAD[] = "LD_PRELOAD=" BIN_DIR "/../tests/bin/libvirtual_pads.so";
    const char *const environment[] = {"env", PRELOAD, script, sanitizer, NULL};
    const char *launcher[MAX_WORDS] = {0};
    int32_t count = 0;
    for (const char *const *word = screen->launcher; word != NULL && *word != NULL; word++) {
        require(count < MAX_WORDS - COUNT_OF(environment));
        launcher[count++] = *word;
    }
    memcpy((void *)&launcher[count], (const void *)environment, sizeof environment);
    Xvfb with_pads = *screen;
    with_pads.launcher = launcher;
    driver.menu.game = game_start(&with_pads, flags);
    return driver;
}

void pad_driver_do(PadDriver *driver, int32_t pad, const char *command) {
    FILE *file = fopen(driver->script, "a");
    require(file != NULL);
    fprintf(file, "%d %s\n", pad, command);
    require(fclose(file) == 0);
    char done[64];
    snprintf(done, sizeof done, "virtual pads: line %d is done\n", ++driver->lines);
    process_await_log(driver->menu.game, done);
}

static bool has_focus(const PadDriver *driver, int32_t player, const char *id) {
    char line[128];
    snprintf(line, sizeof line, "focus of player %d: ", player);
    const char *last = NULL;
    for (const char *at = process_log(driver->menu.game); (at = strstr(at, line)) != NULL; at++) {
        last = at;
    }
    text_append(line, sizeof line, "\"%s\"\n", id);
    return last != NULL && strncmp(last, line, strlen(line)) == 0;
}

void pad_driver_choose(PadDriver *driver, int32_t pad, int32_t player, const char *id) {
    // It changes nothing, and takes long enough for a page that has just opened to log its focus.
    pad_driver_do(driver, pad, "up a");
    for (int32_t steps = 0; !has_focus(driver, player, id); steps++) {
        if (steps == MAX_FOCUS_STEPS) {
            fail_msg("player %d's focus never reaches \"%s\"", player, id);
        }
        pad_driver_do(driver, pad, "tap rightshoulder");
    }
    pad_driver_do(driver, pad, "tap a");
}
