// All that comes of a run, step by step: where each of the team goes, and the world at any moment.
#pragma once

#include "replay/replay.h"

typedef struct {
    Vec at;
    bool leaps; // it did not travel here from the point before
} PathPoint;

typedef LIST(PathPoint) Path; // from the start, and then after each step

typedef struct {
    RunStart start;
    int32_t next_stroke;
} Bookmark;

// A zeroed one is empty.
typedef struct {
    Run *run;
    Path paths[MAX_PLAYERS]; // empty but for the team's
    LIST(Bookmark) bookmarks;
    Replay *replay; // NULL if there is only the run's track to go by
} Outcome;

// Takes the run over, in place of the last, and works it out anew within that many steps.
void outcome_compute(Outcome *outcome, Run *run, const Map *map, const IdList *team,
                     int32_t most_steps);

// Takes the run over, and believes its track. Only the runner gets a path.
void outcome_from_track(Outcome *outcome, Run *run);

void outcome_release(Outcome *outcome);

// The replay after that many steps, or at the run's end; NULL with only a track. It holds until the
// next call.
const Replay *outcome_seek(Outcome *outcome, int32_t step);

// Past its end, the last point.
static inline PathPoint path_point(const Path *path, int32_t step) {
    return path->items[CLAMP(step, 0, path->count - 1)];
}
