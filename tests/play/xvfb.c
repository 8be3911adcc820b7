#include "tests/play/xvfb.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { MAX_WORDS = 48 };

Xvfb xvfb_start(void) {
    return xvfb_start_sized(SCREEN_WIDTH, SCREEN_HEIGHT);
}

Xvfb xvfb_start_sized(int32_t width, int32_t height) {
    char size[32];
    snprintf(size, sizeof size, "%dx%dx24", width, height);
    // It picks a free number and prints it once it is ready.
    Xvfb xvfb = {.server = PROCESS_START("Xvfb", "-displayfd", "1", "-screen", "0", size,
                                         "-nolisten", "tcp", "-noreset")};
    const Seconds deadline = clock_now() + 60;
    while (strchr(process_output(xvfb.server), '\n') == NULL) {
        require(process_is_running(xvfb.server) && clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.01);
    }
    const char *number = process_output(xvfb.server);
    snprintf(xvfb.display, sizeof xvfb.display, "DISPLAY=:%.*s", (int)strcspn(number, "\n"),
             number);
    return xvfb;
}

void xvfb_stop(Xvfb *xvfb) {
    // With SIGTERM it removes its socket.
    process_signal(xvfb->server, SIGTERM);
    process_await_exit(xvfb->server);
    process_destroy(xvfb->server);
}

static Process *start_on(const Xvfb *xvfb, const char *const *first, const char *const *rest) {
    const char *words[MAX_WORDS] = {0};
    int32_t count = 0;
    const char *const environment[] = {"env", xvfb->display, "SDL_VIDEODRIVER=x11", NULL};
    const char *const *lists[] = {xvfb->launcher, environment, first, rest};
    for (int32_t i = 0; i < COUNT_OF(lists); i++) {
        for (const char *const *word = lists[i]; word != NULL && *word != NULL; word++) {
            require(count < MAX_WORDS - 1);
            words[count++] = *word;
        }
    }
    return process_start(words);
}

Process *game_start(const Xvfb *xvfb, const char *const *flags) {
    static const char PROGRAM[] = BIN_DIR "/hookline";
    char size[32];
    snprintf(size, sizeof size, "%dx%d", SCREEN_WIDTH, SCREEN_HEIGHT);
    // Mesa never frees some of its memory, which a leak checker would turn into an exit code.
    return start_on(xvfb,
                    (const char *const[]){"LSAN_OPTIONS=detect_leaks=0", PROGRAM, "--window", size,
                                          "--fps", "30", "--data-dir", scratch_path("data"), NULL},
                    flags);
}

void xdotool(const Xvfb *xvfb, const char *const *words) {
    Process *tool = start_on(xvfb, (const char *const[]){"xdotool", NULL}, words);
    assert_int_equal(process_await_exit(tool), 0);
    process_destroy(tool);
}

const char *corridor_map(void) {
    enum { WIDTH = 24, HEIGHT = 6, SOLID = 1, SPAWN = 2 };
    char cells[4 * WIDTH * HEIGHT] = "";
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const int32_t x = i % WIDTH;
        const int32_t y = i / WIDTH;
        const bool wall = x == 0 || x == WIDTH - 1 || y == 0 || y == HEIGHT - 1;
        const bool spawn = y == HEIGHT - 2 && (x == 4 || x == WIDTH - 5);
        text_append(cells, sizeof cells, "%s%d", i > 0 ? "," : "",
                    wall    ? SOLID
                    : spawn ? SPAWN
                            : 0);
    }
    char text[2048];
    snprintf(text, sizeof text,
             "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":%d,\"height\":%d,"
             "\"tilewidth\":32,\"tileheight\":32,\"tilesets\":[{\"firstgid\":1,\"tiles\":["
             "{\"id\":0,\"type\":\"solid\"},{\"id\":1,\"type\":\"spawn\"}]}],"
             "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"game\",\"width\":%d,\"height\":%d,"
             "\"data\":[%s]}]}",
             WIDTH, HEIGHT, WIDTH, HEIGHT, cells);
    return scratch_file("corridor.tmj", text);
}
