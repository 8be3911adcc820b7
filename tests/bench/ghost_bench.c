// What 100 ghosts cost a frame: from the start of a lap, when all are added in the middle of
// it, and when they fire all the way. They are copies of the shipped runs, and the times are the
// processor's.
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/race.h"
#include "tests/bench/ghost_crowd.h"

#include <stdio.h>
#include <time.h>

static int by_value(const void *a, const void *b) {
    return (*(const Seconds *)a > *(const Seconds *)b) -
           (*(const Seconds *)a < *(const Seconds *)b);
}

static void measure(const Run *run, const Map *map, int32_t first_step, const char *when) {
    GhostSet ghosts = ghost_crowd(run, map);
    for (int32_t frame = 0; first_step == 0 && frame < STEPS_PER_SECOND; frame++) {
        ghost_set_seek(&ghosts, -1);
    }
    const int32_t count = run->steps - first_step;
    Seconds *costs = NEW_ARRAY(Seconds, count);
    for (int32_t frame = 0; frame < count; frame++) {
        const clock_t before = clock();
        ghost_set_seek(&ghosts, steps_to_ns(first_step + frame));
        costs[frame] = (Seconds)(clock() - before) / CLOCKS_PER_SEC;
    }
    qsort(costs, (size_t)count, sizeof *costs, by_value);
    printf("%s, %d ghosts of %d %s, 60 frames a second: median %.3f ms, worst %.3f ms\n", map->name,
           MOST_GHOSTS, run->runners, when, 1000 * costs[count / 2], 1000 * costs[count - 1]);
    free(costs);
    ghost_set_release(&ghosts);
}

static bool measure_file(const char *path) {
    Error error;
    Run *run = run_load(path, &error);
    Map *map = run != NULL ? map_load_shipped(run->map_name, &error) : NULL;
    const bool fit = map != NULL && run_verify(run, map, &error);
    if (fit) {
        measure(run, map, 0, "from the start");
        measure(run, map, run->steps / 2, "added halfway");
        run_add_firing(run, map);
        measure(run, map, 0, "firing all the way");
    } else {
        log_error("%s", error.text);
    }
    map_destroy(map);
    run_destroy(run);
    return fit;
}

int main(void) {
    static const char *const MAPS[] = {"brook", "icefall", "tandem"};
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        char path[PATH_SIZE];
        path_of_shipped(path, "maps/%s.run", MAPS[i]);
        if (!measure_file(path)) {
            return EXIT_FAILED;
        }
    }
    return EXIT_DONE;
}
