// All that comes of a run, step by step: where each of the team goes, and the world at any moment.
#pragma once

#include "shared/replay/run/run_player.h"

typedef struct {
    Vec at;
    bool teleported; // it did not travel here from the point before
} PathPoint;

typedef LIST(PathPoint) Path; // from the start, and then after each step

typedef struct {
    RunStart start;
    int32_t next_stroke;
} SimSnapshot;

// A zeroed one is empty.
typedef struct {
    Run *run;
    Path paths[MAX_PLAYERS]; // empty but for the team's
    LIST(SimSnapshot) snapshots;
    RunPlayer *replay; // NULL if there is only the run's track to go by
} RouteSimulation;

// Takes the run over, in place of the last, and works it out anew within that many steps.
void route_simulation_compute(RouteSimulation *simulation, Run *run, const Map *map,
                              const IdList *team, int32_t most_steps);

// Takes the run over, and believes its track. Only the runner gets a path.
void route_simulation_from_track(RouteSimulation *simulation, Run *run);

void route_simulation_release(RouteSimulation *simulation);

// The replay after that many steps, or at the run's end; NULL with only a track. It holds until the
// next call.
const RunPlayer *route_simulation_seek(RouteSimulation *simulation, int32_t step);

// Past its end, the last point.
static inline PathPoint path_point(const Path *path, int32_t step) {
    return path->items[CLAMP(step, 0, path->count - 1)];
}
