// The maps on the page of runs: those that the player has runs on, and the shipped race maps.
#pragma once

#include "client/storage/run_library.h"

typedef struct {
    uint64_t hash;
    char name[MAP_NAME_SIZE];
    Run *author; // NULL unless this version of the map is shipped with a run
} RaceMap;

// A zeroed one is empty.
typedef struct {
    LIST(RaceMap) maps; // the last played first
    int32_t shown;
    LIST(RunId) bests; // on the one shown, for any team size and tunings
    uint64_t revision; // of the library, when those were found
} RaceMapList;

// Goes on showing the same map, if it is still there. `present` is listed even with no runs, and
// may be NULL.
void race_map_list_scan(RaceMapList *list, RunLibrary *library, const Map *present);
void race_map_list_release(RaceMapList *list);

void race_map_list_show(RaceMapList *list, RunLibrary *library, uint64_t map_hash);

// Call each frame, to follow changes in the library.
void race_map_list_update(RaceMapList *list, RunLibrary *library);

// NULL if there are none.
const RaceMap *race_map_list_shown(const RaceMapList *list);

// NULL unless that is the id of a shipped map's author's run.
const Run *race_map_list_author_run(const RaceMapList *list, RunId id);

bool race_map_list_is_best(const RaceMapList *list, RunId id);
