// The shipped race maps, each with a run that `hookline-lab race` found. After a change to the
// physics or to a map, search for them again: see docs/shipped-maps.md.
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "tests/support/scene.h"

#include <string.h>

static Map *load_map(const char *name_or_path) {
    Error error;
    Map *map = map_load(name_or_path, &error);
    require(map != NULL);
    return map;
}

static Run *load_shipped_run(const Map *map) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/%s.run", map->name);
    Error error;
    Run *run = run_load(path, &error);
    const bool stands = run != NULL && run_verify(run, map, &error);
    if (!stands) {
        print_error("%s: %s\n", path, error.text);
    }
    require(stands);
    assert_int_equal(run_leaderboard_key(run).tunings_hash, 0);
    return run;
}

static void assert_passes_every_waypoint(const Run *run, const Map *map) {
    int32_t last = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        last = mark->kind == MARK_WAYPOINT ? MAX(last, mark->number) : last;
    }
    assert_true(last >= 4);
    assert_int_equal(run->split_count, last + 1);
    for (int32_t i = 0; i < last; i++) {
        assert_int_equal(run->splits[i].waypoint, i + 1);
    }
}

static void check_if_race_map(const char *file, void *context) {
    int32_t *count = context;
    char name[MAP_NAME_SIZE];
    text_copy(name, sizeof name, file);
    char *dot = strrchr(name, '.');
    if (dot == NULL || !text_equal(dot, ".tmj")) {
        return;
    }
    *dot = '\0';
    Map *map = load_map(name);
    if (marks_have(&map->marks, MARK_START)) {
        Run *run = load_shipped_run(map);
        assert_int_equal(map->unsupported.count, 0);
        assert_int_equal(run->runners, map->spawns.count);
        assert_string_equal(run->profile.name, "Hookline");
        assert_passes_every_waypoint(run, map);
        run_destroy(run);
        (*count)++;
    }
    map_destroy(map);
}

TEST(every_race_map_has_a_run_through_all_its_waypoints) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    int32_t count = 0;
    folder_visit(folder, check_if_race_map, &count);
    assert_true(count >= 3);
}

TEST(neither_runner_of_tandem_gets_past_the_first_door_alone) {
    Map *map = load_map("tandem");
    Run *run = load_shipped_run(map);
    assert_int_equal(run->runners, 2);
    for (int32_t i = 0; i < run->start.players.count; i++) {
        IdSet only = {0};
        id_set_add(&only, run->start.players.items[i].id);
        Run *alone = run_copy_with_players(run, &only);
        alone->runner = run->start.players.items[i].id;
        run_recompute(alone, map, run->steps + 10 * STEPS_PER_SECOND);
        assert_true(alone->steps > run->steps); // so the clock ran, and the attempt went on
        assert_int_equal(alone->split_count, 0);
        run_destroy(alone);
    }
    run_destroy(run);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_race_map_has_a_run_through_all_its_waypoints),
        cmocka_unit_test(neither_runner_of_tandem_gets_past_the_first_door_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
