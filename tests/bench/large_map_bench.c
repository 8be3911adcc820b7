// What the largest classic maps cost a real server, and a real game that joins it. With a folder
// as its argument, it keeps the maps there.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/path.h"
#include "tests/lab/large_map.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WINDOW "1280x720"

enum { WIDTH = 1280, HEIGHT = 720, MB = 1 << 20 };

// Long enough for the images to be decoded and drawn.
static const Seconds PLAYED = 8;

static const struct {
    const char *name;
    LargeMap map;
} SAMPLES[] = {
    {"sparse", {5361, 1000, 27, 20, 32, 1024}},
    {"dense", {5361, 1000, 27, 330, 32, 1024}},
    {"limits", {8192, 4096, 16, 20, 64, 2048}},
};

// Returns its peak memory in MB.
static int32_t stop(Process *process) {
    const int64_t peak = process_peak_memory(process);
    process_signal(process, SIGTERM);
    process_await_exit(process);
    process_destroy(process);
    return (int32_t)(peak / MB);
}

static void print_join(const Xvfb *xvfb, const char *address, const char *folder) {
    const Seconds start = clock_now();
    Process *game = GAME_START(xvfb, "--window", WINDOW, "--fps", "20", "--connect", address,
                               "--data-dir", folder);
    while (strstr(process_log(game), "playing ") == NULL) {
        require(process_is_running(game));
        clock_sleep_until(clock_now() + 0.02);
    }
    const Seconds took = clock_now() - start;
    const Seconds used = process_cpu_time(game);
    clock_sleep_until(clock_now() + PLAYED);
    printf(" | %4.1f %4.1f %4d", took, used, stop(game));
}

static void measure(const Xvfb *xvfb, const char *name, const LargeMap *map, const char *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.map", folder, name);
    Error error;
    require(large_map_write(map, path, &error));
    File *file = file_open(path, &error);
    require(file != NULL);
    printf("%-6s | %4d x %4d x %2d | %2d x %4d | %4.1f", name, map->width, map->height, map->layers,
           map->images, map->image_side, (double)file_size(file) / MB);
    file_close(file);

    const Seconds start = clock_now();
    char address[32];
    Process *server = SERVER_START(address, "--map", path, "--mode", "race", "--lan", "off",
                                   "--download-rate", "100000");
    const Seconds took = clock_now() - start;
    const Seconds used = process_cpu_time(server);
    print_join(xvfb, address, scratch_path(name));
    print_join(xvfb, address, scratch_path(name));
    printf(" | %4.1f %4.1f %4d\n", took, used, stop(server));
    fflush(stdout);
}

int main(int argc, char **argv) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    Xvfb xvfb = xvfb_start_sized(WIDTH, HEIGHT);
    printf("Seconds of wall and CPU time until it plays or listens, and peak MB of memory\n"
           "map    | design tiles     | images    |   MB | game, download | game, cached   | "
           "server\n");
    for (int32_t i = 0; i < COUNT_OF(SAMPLES); i++) {
        measure(&xvfb, SAMPLES[i].name, &SAMPLES[i].map, argc > 1 ? argv[1] : scratch_path("."));
    }
    xvfb_stop(&xvfb);
    return EXIT_DONE;
}
