// The maps on the page of runs: those that the player has runs on, and the shipped race maps. A
// map's old versions are listed with it.
#pragma once

#include "client/screens/map_list.h"
#include "client/storage/run_library.h"

typedef struct {
    uint64_t hash;
    char name[MAP_NAME_SIZE];
    Run *author;     // NULL unless this version of the map is shipped with a run
    bool is_present; // it is being raced
} RaceMap;

// A zeroed one is empty.
typedef struct {
    LIST(RaceMap) known; // every version, the last played first; these own the authors' runs
    LIST(RaceMap) maps;  // the current versions
    int32_t shown;
    RunMaps versions;   // of the one shown, as run_library_versions
    LIST(RunId) bests;  // on those, for any team size and tunings
    uint64_t revision;  // of the library, when those were found
    int32_t read_count; // of the MapList, when `maps` was made
} RaceMapList;

// Goes on showing the same map, if it is still there. `present` is listed even with no runs, and
// may be NULL.
void race_map_list_scan(RaceMapList *list, RunLibrary *library, const MapList *files,
                        const Map *present);
void race_map_list_release(RaceMapList *list);

void race_map_list_show(RaceMapList *list, RunLibrary *library, uint64_t map_hash);

// Call each frame, to follow changes in the library and the map files that have been read.
void race_map_list_update(RaceMapList *list, RunLibrary *library, const MapList *files);

// NULL if there are none.
const RaceMap *race_map_list_shown(const RaceMapList *list);

// NULL unless that is the id of a shipped map's author's run.
const Run *race_map_list_author_run(const RaceMapList *list, RunId id);

bool race_map_list_is_best(const RaceMapList *list, RunId id);
