// The maps on the page of runs: those that the player has runs on, and the shipped race maps.
#pragma once

#include "race/logbook.h"

typedef struct {
    uint64_t hash;
    char name[MAP_NAME_SIZE];
    Run *author; // NULL unless this version of the map is shipped with a run
} Course;

// A zeroed one is empty.
typedef struct {
    LIST(Course) courses; // the last played first
    int32_t shown;
    LIST(RunId) bests; // on the one shown, for any team size and tunings
    uint64_t revision; // of the logbook, when those were found
} CourseList;

// Goes on showing the same map, if it is still there. `present` is listed even with no runs, and
// may be NULL.
void course_list_scan(CourseList *list, Logbook *logbook, const Map *present);
void course_list_release(CourseList *list);

void course_list_show(CourseList *list, Logbook *logbook, uint64_t map_hash);

// NULL if there are none.
const Course *course_list_shown(CourseList *list, Logbook *logbook);

bool course_list_is_best(const CourseList *list, RunId id);
