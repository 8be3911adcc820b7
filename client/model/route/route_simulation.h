// A simulated run: each team member's path, and snapshots for seeking to any step.
#pragma once

#include "shared/replay/run/run_player.h"

typedef struct {
    Vec at;
    bool teleported; // it did not travel here from the point before
} PathPoint;

typedef LIST(PathPoint) Path; // from the start, and then after each step

typedef struct {
    RunStart start;
    int32_t next_change;
} SimSnapshot;

// A zeroed one is empty.
typedef struct {
    Run *run;
    Path paths[MAX_PLAYERS]; // empty but for the team's
    LIST(int32_t) added;     // the runner's Lap.added at each point of the path
    LIST(SimSnapshot) snapshots;
    RunPlayer *replay; // NULL if there is only the run's recorded track
} RouteSimulation;

// Takes ownership of the run, replacing the last, and simulates at most that many steps.
void route_simulation_compute(RouteSimulation *simulation, Run *run, const Map *map,
                              const IdList *team, int32_t most_steps);

// Takes ownership of the run, and uses its recorded track. Only the runner gets a path.
void route_simulation_from_track(RouteSimulation *simulation, Run *run);

void route_simulation_release(RouteSimulation *simulation);

// The replay after that many steps, or at the run's end; NULL with only a track. It is valid until
// the next call.
const RunPlayer *route_simulation_seek(RouteSimulation *simulation, int32_t step);

// The steps of penalties, less bonuses, that the runner has after that many steps. With only a
// track, each counts from the next split on.
int32_t route_simulation_added(const RouteSimulation *simulation, int32_t step);

// Past its end, the last point.
static inline PathPoint path_point(const Path *path, int32_t step) {
    return path->items[CLAMP(step, 0, path->count - 1)];
}
