// How long the route editor takes to answer an edit, and a jump of the playhead.
#include "client/model/route/route.h"
#include "shared/base/clock.h"
#include "shared/base/hash.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"

#include <math.h>
#include <stdio.h>

enum { EDITS = 40, HALL_WIDTH = 4000 };

static void print_row(const Map *map, int32_t minutes, int32_t runners) {
    Run *run = random_run(map, runners, 1, minutes * 60 * STEPS_PER_SECOND);
    Route *route = route_open(run, map);
    Random random = {.seed = 1};
    Seconds total = 0;
    Seconds worst = 0;
    Seconds worst_seek = 0;
    int32_t fewest_steps = INT32_MAX;
    for (int32_t i = 0; i < EDITS; i++) {
        const int32_t hooks = route_key_tracks(route)->presses[TRACK_HOOK].count;
        const PressId id = {TRACK_HOOK, random_int(&random, hooks / 20, hooks - 1)};
        const Seconds start = clock_now();
        KeyTracks tracks = key_tracks_copy(route_key_tracks(route));
        key_tracks_aim(&tracks, id, tracks.presses[id.track].items[id.index].aim + TURN / 8);
        route_change(route, tracks);
        route_end_undo_step(route);
        const Seconds edited = clock_now();
        route_seek(route, random_int(&random, 0, run->steps));
        worst_seek = fmax(worst_seek, clock_now() - edited);
        worst = fmax(worst, edited - start);
        total += edited - start;
        fewest_steps = MIN(fewest_steps, route_edited(route)->run->steps);
    }
    printf("%7d | %7d | %7d | %6d | %6.1f | %6.1f | %.2f\n", minutes, runners,
           run->input_log.changes.count, fewest_steps, total / EDITS * 1000, worst * 1000,
           worst_seek * 1000);
    route_close(route);
    run_destroy(run);
}

int main(void) {
    Map *map = fixture_hall_map(HALL_WIDTH);
    map->spawns.count = 1;
    fixture_add_mark(map, 8, 1, 8, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(map, 400, 1, 400, 18, (Mark){.kind = MARK_WAYPOINT, .number = 1});
    fixture_add_mark(map, 1, 1, 1, 1, (Mark){.kind = MARK_FINISH}); // out of the way
    printf("minutes | runners | strokes | steps, least | edit ms, mean | worst | seek ms, worst\n");
    print_row(map, 2, 1);
    print_row(map, 2, 2);
    print_row(map, 2, 4);
    print_row(map, 20, 1);
    map_destroy(map);
    return EXIT_DONE;
}
