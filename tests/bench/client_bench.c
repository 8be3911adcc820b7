// What the real game costs at 1280 x 720 on a screen without a GPU: a frame, and a launch.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/path.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#define WINDOW "1280x720"
#define DM1 "/usr/share/games/teeworlds/data/maps/dm1.map"

enum { WIDTH = 1280, HEIGHT = 720, SESSIONS = 3, LAUNCHES = 7, MAX_TRACE_BYTES = 1 << 28 };

static const Seconds WARM_UP = 1;
static const Seconds MEASURED = 3;

static int32_t count_frames(const char *trace) {
    Bytes lines;
    Error error;
    require(file_read(trace, MAX_TRACE_BYTES, &lines, &error));
    int32_t count = 0;
    for (size_t i = 0; i < lines.size; i++) {
        count += lines.data[i] == '\n';
    }
    free(lines.data);
    return count;
}

static void stop(Process *process) {
    process_signal(process, SIGTERM);
    process_await_exit(process);
    process_destroy(process);
}

// The server is a process of its own, so that its time does not count.
static Seconds cost_of_frame(const Xvfb *xvfb, const char *map, const char *players) {
    char address[32];
    Process *server = SERVER_START(address, "--map", map, "--bots", players, "--lan", "off");
    const char *trace = scratch_path("trace");
    Process *game =
        GAME_START(xvfb, "--window", WINDOW, "--fps", "0", "--connect", address, "--trace", trace);
    process_await_log(game, "playing dm on");
    while (count_frames(trace) == 0 && process_is_running(game)) {
        clock_sleep_until(clock_now() + 0.1);
    }
    clock_sleep_until(clock_now() + WARM_UP);
    const int32_t frames_before = count_frames(trace);
    const Seconds before = process_cpu_time(game);
    clock_sleep_until(clock_now() + MEASURED);
    const int32_t frames = count_frames(trace) - frames_before;
    const Seconds used = process_cpu_time(game) - before;
    require(frames > 0);
    stop(game);
    stop(server);
    return used / frames;
}

static int by_length(const void *a, const void *b) {
    const Seconds first = *(const Seconds *)a;
    const Seconds second = *(const Seconds *)b;
    return (first > second) - (first < second);
}

static void print_spread(Seconds *samples, int32_t count) {
    qsort(samples, (size_t)count, sizeof *samples, by_length);
    printf("%6.1f | %6.1f | %6.1f\n", samples[0] * 1000, samples[count / 2] * 1000,
           samples[count - 1] * 1000);
}

// Each session spawns somewhere else, and so sees another part of the map.
static void print_frames(const Xvfb *xvfb, const char *map, const char *players) {
    Seconds costs[SESSIONS];
    for (int32_t i = 0; i < SESSIONS; i++) {
        costs[i] = cost_of_frame(xvfb, map, players);
    }
    printf("%-7s | %7s | ", path_file_name(map), players);
    print_spread(costs, SESSIONS);
}

static Seconds cpu_time_of_children(void) {
    struct rusage used;
    require(getrusage(RUSAGE_CHILDREN, &used) == 0);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
}

// With so short a duration, the game shows one frame of the menu and quits.
static void print_launches(const Xvfb *xvfb) {
    Seconds waits[LAUNCHES];
    Seconds costs[LAUNCHES];
    for (int32_t i = 0; i < LAUNCHES; i++) {
        char folder[32];
        snprintf(folder, sizeof folder, "fresh-%d", i);
        const Seconds start = clock_now();
        const Seconds before = cpu_time_of_children();
        Process *game = GAME_START(xvfb, "--window", WINDOW, "--data-dir", scratch_path(folder),
                                   "--duration", "0.01");
        require(process_await_exit(game) == EXIT_DONE);
        waits[i] = clock_now() - start;
        costs[i] = cpu_time_of_children() - before;
        process_destroy(game);
    }
    printf("\nLaunch with a fresh data folder, show the menu and quit, in ms\n");
    printf("     |  least | median |   most\nwall | ");
    print_spread(waits, LAUNCHES);
    printf("CPU  | ");
    print_spread(costs, LAUNCHES);
}

int main(void) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    Xvfb xvfb = xvfb_start_sized(WIDTH, HEIGHT);
    printf("CPU a frame, in ms, with the driver's threads\n");
    printf("map     | players |  least | median |   most\n");
    print_frames(&xvfb, "quarry", "1");
    print_frames(&xvfb, "quarry", "9");
    if (file_exists(DM1)) {
        print_frames(&xvfb, DM1, "1");
        print_frames(&xvfb, DM1, "9");
    } else {
        printf("dm1 is left out: Teeworlds' data is not installed\n");
    }
    print_launches(&xvfb);
    xvfb_stop(&xvfb);
    return EXIT_DONE;
}
