#include "menu/course_list.h"

#include "base/log.h"
#include "base/text.h"
#include "replay/run_file.h"

static Course *find_or_add(CourseList *list, uint64_t hash, const char *name) {
    for (int32_t i = 0; i < list->courses.count; i++) {
        if (list->courses.items[i].hash == hash) {
            return &list->courses.items[i];
        }
    }
    Course *course = LIST_ADD(list->courses);
    *course = (Course){.hash = hash};
    text_copy(course->name, sizeof course->name, name);
    return course;
}

static void consider_shipped(const char *file, void *context) {
    if (!path_has_extension(file, ".run")) {
        return;
    }
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/%s", file);
    Error error;
    Run *run = run_load(path, &error);
    if (run == NULL) {
        log_alert("%s", error.text);
        return;
    }
    Course *course = find_or_add(context, run->map_hash, run->map_name);
    run_destroy(course->author);
    course->author = run;
}

static void empty(CourseList *list) {
    while (list->courses.count > 0) {
        run_destroy(list->courses.items[--list->courses.count].author);
    }
}

void course_list_scan(CourseList *list, Logbook *logbook, const Map *present) {
    const uint64_t shown = list->courses.count > 0 ? list->courses.items[list->shown].hash : 0;
    empty(list);
    if (present != NULL) {
        find_or_add(list, map_hash(present), present->name);
    }
    const LoggedMaps maps = logbook_maps(logbook);
    for (int32_t i = 0; i < maps.count; i++) {
        find_or_add(list, maps.items[i].hash, maps.items[i].name);
    }
    free(maps.items);
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    folder_visit(folder, consider_shipped, list);
    course_list_show(list, logbook, shown);
}

void course_list_release(CourseList *list) {
    empty(list);
    free(list->courses.items);
    free(list->bests.items);
}

static void find_bests(CourseList *list, Logbook *logbook) {
    const LogEntries *entries = logbook_runs(logbook, list->courses.items[list->shown].hash);
    LIST(Board) boards = {0};
    list->bests.count = 0;
    for (int32_t i = 0; i < entries->count; i++) {
        const Board board = entries->items[i].board;
        int32_t at = 0;
        while (at < boards.count && !boards_equal(boards.items[at], board)) {
            at++;
        }
        if (at == boards.count) {
            *LIST_ADD(boards) = board;
            const Bests *bests = logbook_bests(logbook, board);
            if (bests->split_count > 0) {
                *LIST_ADD(list->bests) = bests->best;
            }
        }
    }
    free(boards.items);
    list->revision = logbook_revision(logbook);
}

void course_list_show(CourseList *list, Logbook *logbook, uint64_t map_hash) {
    list->shown = 0;
    for (int32_t i = 0; i < list->courses.count; i++) {
        list->shown = list->courses.items[i].hash == map_hash ? i : list->shown;
    }
    if (list->courses.count > 0) {
        find_bests(list, logbook);
    }
}

const Course *course_list_shown(CourseList *list, Logbook *logbook) {
    if (list->courses.count == 0) {
        return NULL;
    }
    if (list->revision != logbook_revision(logbook)) {
        find_bests(list, logbook);
    }
    return &list->courses.items[list->shown];
}

bool course_list_is_best(const CourseList *list, RunId id) {
    for (int32_t i = 0; i < list->bests.count; i++) {
        if (run_ids_equal(list->bests.items[i], id)) {
            return true;
        }
    }
    return false;
}
