// A run that `hookline-lab race` found on DDNet's Tutorial: see docs/shipped-maps.md.
#include "shared/base/file.h"
#include "shared/base/hash.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "tests/support/check.h"

#define TUTORIAL "/usr/share/games/ddnet/data/maps/Tutorial.map"
#define RECORDED_TUTORIAL 0x23FA7942FB584793U // hash_bytes of the file in ddnet-data 16.4

enum { OPENING_WAYPOINTS = 4 }; // the fourth is over 800 tiles from the spawn

TEST(a_lone_tee_plays_the_opening_of_ddnets_tutorial) {
    Error error;
    Map *map = map_load(TUTORIAL, &error);
    require(map != NULL);
    Run *run = run_load(TEST_DATA "/ddnet-tutorial.run", &error);
    require(run != NULL);
    assert_true(run_replays_exactly(run, map));
    assert_int_equal(run_leaderboard_key(run).tunings_hash, 0);
    assert_int_equal(run->start.players.count, 1);
    run_recompute(run, map, run->steps);
    assert_true(run->split_count >= OPENING_WAYPOINTS);
    assert_int_equal(run->splits[OPENING_WAYPOINTS - 1].waypoint, OPENING_WAYPOINTS);
    run_destroy(run);
    map_destroy(map);
}

// It compares the file's bytes, so that a bug in the map reader cannot skip the test.
static bool is_recorded_version(void) {
    Bytes file;
    Error error;
    require(file_read(TUTORIAL, MAP_MAX_FILE_BYTES, &file, &error));
    const uint64_t hash = hash_bytes(0, file.data, file.size);
    free(file.data);
    return hash == RECORDED_TUTORIAL;
}

int main(void) {
    if (!file_exists(TUTORIAL)) {
        return skip_program("this needs the package ddnet-data");
    }
    if (!is_recorded_version()) {
        return skip_program("the run was recorded on the Tutorial of ddnet-data 16.4");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_tee_plays_the_opening_of_ddnets_tutorial),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
