// A real server in a process of its own, under a swarm of encrypted UDP clients on loopback.
#include "server/server_runner.h"
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/thread.h"
#include "shared/map/tiled/tiled_write.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/swarm.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define DM1 "/usr/share/games/teeworlds/data/maps/dm1.map"

enum { PLAYERS_AN_ARENA = 25, ROCK_BETWEEN = 48 };

static const Seconds SETTLING = 4;
static const Seconds MEASURED = 10;

typedef struct {
    uint16_t port;
    double p50, p99, late_ticks, peak_mib;
} ServerStats;

static void write_stats(int pipe_end, const ServerStats *stats) {
    if (write(pipe_end, stats, sizeof *stats) != (ssize_t)sizeof *stats) {
        _exit(EXIT_FAILED);
    }
}

static _Noreturn void serve(const char *map, int pipe_end) {
    ServerConfig config = config_default();
    snprintf(config.map, sizeof config.map, "%s", map);
    snprintf(config.start.bind, sizeof config.start.bind, "127.0.0.1");
    config.start.port = 0;
    config.start.lan = false;
    config.max_players = MAX_PLAYERS;
    config.tunings = fixture_tunings("score_limit=9999");
    Error error;
    ServerRunner *host = server_runner_create(&config, (ConfigSource){0}, &error);
    if (host == NULL) {
        log_error("%s", error.text);
        _exit(EXIT_FAILED);
    }
    write_stats(pipe_end, &(ServerStats){.port = server_runner_port(host)});
    server_runner_run(host, clock_now() + SETTLING + MEASURED + 1.5);
    const cJSON *statistics = server_runner_statistics(host);
    const cJSON *times = json_get(statistics, "tick_ms");
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    write_stats(pipe_end,
                &(ServerStats){0, json_number_or(times, "p50", 0), json_number_or(times, "p99", 0),
                               json_number_or(statistics, "late_ticks", 0),
                               (double)usage.ru_maxrss / 1024});
    _exit(EXIT_DONE);
}

typedef struct {
    pid_t server;
    double cpu_ms_per_s;
} Meter;

static Seconds processor_time(pid_t process) {
    clockid_t clock = 0;
    struct timespec time = {0};
    clock_getcpuclockid(process, &clock);
    clock_gettime(clock, &time);
    return (Seconds)time.tv_sec + (Seconds)time.tv_nsec * 1e-9;
}

static void run_meter(void *context) {
    Meter *meter = context;
    clock_sleep_until(clock_now() + SETTLING);
    const Seconds before = processor_time(meter->server);
    clock_sleep_until(clock_now() + MEASURED);
    meter->cpu_ms_per_s = (processor_time(meter->server) - before) / MEASURED * 1000;
}

static bool read_stats(int pipe_end, ServerStats *stats) {
    return read(pipe_end, stats, sizeof *stats) == (ssize_t)sizeof *stats;
}

// Runs in its own process, since a later server would inherit the swarm's memory.
static _Noreturn void load(const char *label, const char *map, int32_t clients) {
    int ends[2];
    Meter meter = {pipe(ends) == 0 ? fork() : -1, 0};
    if (meter.server == 0) {
        serve(map, ends[1]);
    }
    ServerStats server;
    Error error;
    SwarmOptions options = {.password = "", .clients = clients, .seed = 1};
    if (meter.server < 0 || close(ends[1]) != 0 || !read_stats(ends[0], &server) ||
        !address_resolve("127.0.0.1", DEFAULT_PORT, &options.server, &error)) {
        _exit(EXIT_FAILED);
    }
    options.server.port = server.port;
    Thread *thread = thread_start("meter", run_meter, &meter);
    const cJSON *swarm = swarm_run(&options, clock_now() + SETTLING + MEASURED + 0.5, &error);
    thread_join(thread);
    if (!read_stats(ends[0], &server)) {
        _exit(EXIT_FAILED);
    }
#define SWARM(key) json_number_or(swarm, key, 0)
    printf("%-9s %3.0f | %4.1f %4.1f %5.0f %5.0f | %5.1f %4.2f %3.0f | %4.2f %5.2f %3.0f | %3.0f "
           "%.1f %.1f %.1f\n",
           label, SWARM("joined") - SWARM("dropped"), SWARM("snapshots_per_s"),
           SWARM("visible_tees"), SWARM("down_bytes_per_s"), SWARM("up_bytes_per_s"),
           meter.cpu_ms_per_s, meter.cpu_ms_per_s / clients, server.peak_mib, server.p50,
           server.p99, server.late_ticks, SWARM("units_moved_per_s"), SWARM("jumps_per_s"),
           SWARM("hooks_per_s"), SWARM("shots_per_s"));
    fflush(stdout);
    _exit(EXIT_DONE);
}

static bool measure(const char *label, const char *map, int32_t clients) {
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        load(label, map, clients);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static void add_spots(Spots *spots, const Spots *originals, int32_t left) {
    for (int32_t i = 0; i < originals->count; i++) {
        Spot *spot = LIST_ADD(*spots);
        *spot = originals->items[i];
        spot->x += left * TILE_SIZE;
    }
}

static bool is_any_file(const char *path) {
    (void)path;
    return true;
}

// Copies of one arena, out of each other's sight.
static bool measure_arenas(const char *folder, int32_t count) {
    Map *arena = fixture_arena_map();
    Map *map = map_create("arenas", count * (arena->width + ROCK_BETWEEN), arena->height);
    memset(map->tiles, TILE_SOLID, (size_t)map->width * (size_t)map->height);
    for (int32_t left = 0; left < map->width; left += arena->width + ROCK_BETWEEN) {
        for (int32_t row = 0; row < map->height; row++) {
            memcpy(&map->tiles[map_cell(map, left, row)], &arena->tiles[map_cell(arena, 0, row)],
                   (size_t)arena->width);
        }
        add_spots(&map->spawns, &arena->spawns, left);
        add_spots(&map->pickups, &arena->pickups, left);
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/arenas.tmj", folder);
    Error error;
    const bool written = tiled_write(map, path, EXISTING_REFUSED, &error);
    map_destroy(map);
    map_destroy(arena);
    const bool done =
        written && measure(count > 1 ? "arenas" : "arena", path, count * PLAYERS_AN_ARENA);
    folder_prune(folder, is_any_file, 0, 0);
    return done;
}

int main(void) {
    log_set_level(LOG_ERROR);
    printf("map, clients | each: snapshots/s, tees in view, B/s down, up | server: CPU ms/s, for "
           "each, MiB |\n"
           "tick ms: p50, p99; late ticks | each, a second: units moved, jumps, hooks, shots\n");
    const bool classic = file_exists(DM1);
    const char *label = classic ? "dm1" : "quarry";
    char folder[] = "/tmp/hookline-bench-XXXXXX";
    const bool done = measure(label, classic ? DM1 : label, 16) &&
                      measure(label, classic ? DM1 : label, 64) &&
                      measure("colossus", "colossus", MAX_PLAYERS) && mkdtemp(folder) != NULL &&
                      measure_arenas(folder, 1) && measure_arenas(folder, 10);
    rmdir(folder);
    return done ? EXIT_DONE : EXIT_FAILED;
}
