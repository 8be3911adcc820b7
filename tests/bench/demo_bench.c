// What recording a match costs a tick, how large the demo is, and how long a seek takes.
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/base/histogram.h"
#include "shared/base/log.h"
#include "shared/map/map_load.h"
#include "shared/replay/demo/demo_reader.h"
#include "shared/replay/demo/demo_writer.h"
#include "shared/sim/command.h"
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"

#include <stdio.h>

enum { TICKS = 60 * TICKS_PER_SECOND, SEEKS = 50 };

static void record(const char *folder, int32_t players, Histogram *times) {
    Error error;
    Map *map = map_load("colossus", &error);
    assert(map != NULL);
    const Tunings tunings = fixture_tunings("score_limit=999");
    World *world = NEW(World);
    PositionHistory *history = NEW(PositionHistory);
    Events *events = NEW(Events);
    world_init(world, map, &tunings, mode_named("dm")->id, 1);
    RandomInput random_input[MAX_PLAYERS] = {0};
    IdSet everyone = {0};
    for (PlayerId id = 0; id < players; id++) {
        world_apply(world, (Command){COMMAND_JOIN, id, 0}, events);
        random_input[id].random.seed = (uint64_t)id;
        id_set_add(&everyone, id);
    }
    DemoIo *demo_io = demo_io_create(folder);
    DemoWriter *writer = demo_writer_create(demo_io, (DemoDestination){0}, &(DemoLabel){0}, map,
                                            demo_layout_native(&tunings));
    for (int32_t tick = 0; tick < TICKS; tick++) {
        for (int32_t step = 0; step < STEPS_PER_TICK; step++) {
            Input inputs[MAX_PLAYERS];
            for (PlayerId id = 0; id < players; id++) {
                inputs[id] = random_input_next(&random_input[id]);
            }
            world_step(world, &(StepParams){.inputs = inputs, .history = history}, events);
        }
        position_history_record(history, world_state(world));
        const Seconds start = clock_now();
        demo_writer_events(writer, events->items, events->count);
        demo_writer_frame(writer, world_state(world), &world->rules, &everyone);
        histogram_add(times, clock_now() - start);
        events->count = 0;
    }
    demo_writer_destroy(writer);
    demo_io_destroy(demo_io);
    free(events);
    free(history);
    free(world);
    map_destroy(map);
}

static void examine(const char *name, void *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    Error error;
    File *file = file_open(path, &error);
    Demo *demo = demo_open(path, &error);
    assert(file != NULL && demo != NULL);
    Random random = {.seed = 1};
    const Seconds start = clock_now();
    for (int32_t i = 0; i < SEEKS; i++) {
        demo_seek(demo, (Tick)random_int(&random, 1, TICKS));
    }
    printf(" | %5.0f kB | %.2f ms\n", (double)file_size(file) / 1000,
           (clock_now() - start) / SEEKS * 1000);
    demo_close(demo);
    file_close(file);
    remove(path);
}

int main(void) {
    static const int32_t PLAYER_COUNTS[] = {16, 64, 256};
    char data_folder[64];
    char folder[PATH_SIZE];
    snprintf(data_folder, sizeof data_folder, "/tmp/hookline-bench-%08x", clock_random_seed());
    demo_category_folder(folder, data_folder, DEMOS_MANUAL);
    log_set_level(LOG_ERROR);
    printf("players | recording a tick, p50, p99 | a minute | a seek\n");
    for (int32_t i = 0; i < COUNT_OF(PLAYER_COUNTS); i++) {
        Histogram times = {0};
        record(data_folder, PLAYER_COUNTS[i], &times);
        printf("%3d | %.3f ms, %.3f ms", PLAYER_COUNTS[i], histogram_quantile(&times, 0.5) * 1000,
               histogram_quantile(&times, 0.99) * 1000);
        folder_visit(folder, examine, folder);
    }
    remove(folder);
    remove(data_folder);
    return EXIT_DONE;
}
