// What --verify-run accepts, and that released runs and records outlast changes to the game.
#include "client/model/race/ghost.h"
#include "client/model/route/route.h"
#include "server/race/verify_command.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/fields.h"
#include "shared/sim/race.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>

// Never change these files or their figures. If a shipped map changes, put the old one beside them.
static const struct {
    const char *path;
    int64_t time_ns;
} RELEASED[] = {
    {TEST_DATA "/released/0.1-runs/brook.run", 26580638097},
    {TEST_DATA "/released/0.1-runs/icefall.run", 53848763551},
    {TEST_DATA "/released/0.1-runs/tandem.run", 25438747399},
};
enum { BROOK, ICEFALL, TANDEM };

static Run *load_released(int32_t index, Map **map) {
    Error error;
    Run *run = run_load(RELEASED[index].path, &error);
    require(run != NULL);
    *map = verify_find_map(run, RELEASED[index].path, &error);
    require(*map != NULL);
    return run;
}

static cJSON *report_on(const char *path) {
    Error error = {""};
    cJSON *report = verify_run_file(path, "", &error);
    assert_string_equal(report != NULL ? "" : error.text, "");
    return report;
}

// Records, runs, bests and ghosts are all filed under the hash.
TEST(the_released_race_maps_keep_their_hashes) {
    for (int32_t i = 0; i < COUNT_OF(RELEASED); i++) {
        Error error;
        Run *run = run_load(RELEASED[i].path, &error);
        require(run != NULL);
        Map *shipped = map_load_shipped(run->map_name, &error);
        require(shipped != NULL);
        assert_true(shipped->design.landmarks.count > 0); // which the release had not
        assert_int_equal(map_hash(shipped), run->map_hash);
        map_destroy(shipped);
        run_destroy(run);
    }
}

TEST(the_runs_of_the_first_release_verify) {
    for (int32_t i = 0; i < COUNT_OF(RELEASED); i++) {
        cJSON *report = report_on(RELEASED[i].path);
        assert_near(json_number_or(report, "time_ns", 0), RELEASED[i].time_ns, 0);
        assert_true(cJSON_IsObject(json_get(report, "changed_tunings")));
        assert_int_equal(cJSON_GetArraySize(json_get(report, "changed_tunings")), 0);
        cJSON_Delete(report);
    }
}

TEST(the_runs_of_the_first_release_are_full_ghosts_and_can_be_edited) {
    for (int32_t i = 0; i < COUNT_OF(RELEASED); i++) {
        Map *map = NULL;
        Run *run = load_released(i, &map);
        assert_int_equal(run_leaderboard_key(run).tunings_hash, 0);
        Route *route = route_open(run, map);
        assert_null(route_why_read_only(route));
        route_close(route);

        Ghost ghost = ghost_of(run, map);
        for (int32_t frame = 0; frame < 10; frame++) {
            int32_t budget = 700;
            ghost_seek(&ghost, 1000000000, &budget);
            assert_true(budget >= -20 && ghost.tees.count > 0);
        }
        assert_int_equal(ghost.tees.count, run->runners);
        assert_int_not_equal(ghost.tees.items[0].weapon, WEAPON_NONE);
        ghost_release(&ghost);
        map_destroy(map);
    }
}

TEST(the_version_of_the_physics_that_a_run_names_decides_nothing) {
    Map *map = NULL;
    Run *run = load_released(BROOK, &map);
    const LeaderboardKey board = run_leaderboard_key(run);
    for (run->simulation_version = 0; run->simulation_version <= SIMULATION_VERSION + 1;
         run->simulation_version++) {
        Error error;
        assert_true(run_verify(run, map, &error) && run_replays_exactly(run, map));
        assert_true(leaderboard_keys_equal(run_leaderboard_key(run), board));
    }
    run_destroy(run);
    map_destroy(map);
}

// The database and the names of the bests files hold these figures, which the first release gave.
TEST(records_under_tunings_keep_their_leaderboard) {
    const Tunings moon = fixture_tunings("gravity=200");
    assert_int_equal(race_tunings_hash(&moon), 0x022fdf9e3d87b596);
    Error error;
    cJSON *run = json_load(RELEASED[BROOK].path, RUN_MAX_BYTES, &error);
    Tunings all = tunings_default();
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (json_get(json_get(run, "tunings"), tuning_info(id)->name) != NULL) {
            all.values[id] = 7;
        }
    }
    assert_int_equal(race_tunings_hash(&all), 0xb149a8c09f783fe3);
    cJSON_Delete(run);
}

TEST(changed_tunings_are_named_after_the_times) {
    Map *map = NULL;
    Run *run = load_released(BROOK, &map);
    run->tunings = fixture_tunings("hammer_knock=512.5");
    Error error;
    require(run_save(run, scratch_path("tuned.run"), &error));
    cJSON *report = report_on(scratch_path("tuned.run"));
    char *text = cJSON_PrintUnformatted(report);
    assert_contains(text, "],\"changed_tunings\":{\"hammer_knock\":512.5}}");
    free(text);
    cJSON_Delete(report);
    run_destroy(run);
    map_destroy(map);
}

// --- Edited starts

static void expect_refusal(Run *run, Map *map, const char *why) {
    Error error = {""};
    assert_false(run_verify(run, map, &error));
    assert_contains(error.text, "the rules cannot give");
    assert_contains(error.text, why);
    run_destroy(run);
    map_destroy(map);
}

// Takes "NAME=VALUE NAME=VALUE...", with the names that a file has.
static void edit(const FieldTable *table, void *entity, const char *changes) {
    char name[64];
    char number[16];
    for (int used = 0; sscanf(changes, " %63[^=]=%15s%n", name, number, &used) == 2;
         changes += used) {
        int64_t value = 0;
        const Field *field = table->fields;
        for (; !text_equal(field->name, name); field++) {
            require(field + 1 < table->fields + table->count);
        }
        require(text_to_int(number, &value));
        field_set(field, entity, (int32_t)value);
    }
}

TEST(a_tee_that_the_rules_cannot_give_is_refused) {
    static const char *const EDITS[][2] = {
        {"position.x=2400000", "position"},
        {"velocity.x=68266", "velocity"}, // 1,000 units a second
        {"velocity.y=-68266", "velocity"},
        {"velocity.x=400000 alarm=180", "velocity"},
        {"arms.owned=22 arms.in_hand=4 arms.ammo[WEAPON_GRENADE]=10", "GRENADE"},
        {"arms.in_hand=4", "arms.in_hand"},
        {"arms.ninja_left=900", "arms.ninja_left"},
        {"arms.ammo[WEAPON_PISTOL]=99", "PISTOL"},
        {"dash.left=600", "dash.left"},
        {"checkpoint=3", "checkpoint"},
        {"solo=1", "solo"},
        {"abilities.flags=32", "abilities.flags"},
        {"abilities.teleport_guns=4", "abilities.teleport_guns"},
        {"abilities.extra_air_jumps=3", "abilities.extra_air_jumps"},
        {"hook.exit=1", "hook.exit"},
        {"lap.added=-60", "lap.added"},
        {"frozen=5", "frozen"},
        {"health=99", "health"},
        {"armor=1", "armor"},
        {"lap.passed=15", "lap.passed"},
        {"lap.state=3", "lap.state"},
        {"lap.state=1 lap.clock=9999 lap.runners=1", "lap.clock"},
        {"hook.state=2 hook.age=1 hook.tip.x=3600000 hook.tip.y=2800000", "hook"},
        {"hook.state=2 hook.age=9999 hook.tip.x=30000000 hook.tip.y=0", "hook"},
        {"state=0", "cannot be"},
    };
    Map *map = NULL;
    Run *honest = load_released(ICEFALL, &map);
    for (int32_t i = 0; i < COUNT_OF(EDITS); i++) {
        Run *run = run_copy(honest);
        edit(&TEE_FIELDS, &run->start.players.items[0].tee, EDITS[i][0]);
        expect_refusal(run, map_copy(map), EDITS[i][1]);
    }
    run_destroy(honest);
    map_destroy(map);
}

static Vec beside_finish(const Run *run) {
    const TrackPoint *point = &run->track.items[run->track.count - 3];
    return (Vec){point->x * UNIT, (point->y - 1) * UNIT};
}

TEST(nobody_starts_by_the_finish) {
    for (int32_t i = 0; i < COUNT_OF(RELEASED); i++) {
        Map *map = NULL;
        Run *run = load_released(i, &map);
        RecordedPlayer *last = &run->start.players.items[run->start.players.count - 1];
        last->tee.position = beside_finish(run);
        for (int32_t tick = 0; tick < POSITION_HISTORY_TICKS; tick++) {
            run->start.history.frames[tick].positions[last->id] = last->tee.position;
        }
        expect_refusal(run, map, "no tee has before the start");
    }
}

TEST(an_arrival_cannot_move_a_tee) {
    Map *map = NULL;
    Run *run = load_released(BROOK, &map);
    RecordedPlayer twin = run->start.players.items[0];
    twin.tee.position = beside_finish(run);
    twin.tee.lap = (Lap){LAP_RUNNING, .clock = 1, .runners = 1};
    twin.tee.velocity.x = 10 * UNIT;
    *LIST_ADD(run->input_log.arrivals) = twin;
    run->input_log.changes.count = 0;
    *LIST_ADD(run->input_log.changes) = (InputChange){1, INPUT_CHANGE_ARRIVE, (uint8_t)twin.id, 0};
    run_recompute(run, map, MAX_RUN_STEPS / 100);
    Error error;
    require(run_verify_keystrokes(run, map, &error) && run_time_ns(run) < 1000000000);
    expect_refusal(run, map, "can only arrive");
}

TEST(a_stage_that_the_rules_cannot_give_is_refused) {
    Map *map = NULL;
    Run *run = load_released(TANDEM, &map);
    run->start.switches[1].off = true;
    expect_refusal(run, map, "switch 1");

    run = load_released(TANDEM, &map);
    run->start.players.items[1].tee.lap = (Lap){LAP_ARRIVED, .clock = 1, .runners = 2};
    expect_refusal(run, map, "past the start");

    run = load_released(TANDEM, &map);
    *LIST_ADD(run->start.projectiles) =
        (Projectile){.orphan = true, .weapon = WEAPON_GRENADE, .age = 1, .pellets = 1};
    expect_refusal(run, map, "projectile 1");

    run = load_released(TANDEM, &map);
    run->start.stage.phase = PHASE_WAITING;
    expect_refusal(run, map, "phase");

    run = load_released(TANDEM, &map);
    run->start.players.items[0].player.granted.state = AURA_WINNER;
    expect_refusal(run, map, "granted");

    run = load_released(TANDEM, &map);
    run->start.history.count = 0;
    expect_refusal(run, map, "history");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_released_race_maps_keep_their_hashes),
        cmocka_unit_test(the_runs_of_the_first_release_verify),
        cmocka_unit_test(the_runs_of_the_first_release_are_full_ghosts_and_can_be_edited),
        cmocka_unit_test(the_version_of_the_physics_that_a_run_names_decides_nothing),
        cmocka_unit_test(records_under_tunings_keep_their_leaderboard),
        cmocka_unit_test(changed_tunings_are_named_after_the_times),
        cmocka_unit_test(a_tee_that_the_rules_cannot_give_is_refused),
        cmocka_unit_test(nobody_starts_by_the_finish),
        cmocka_unit_test(an_arrival_cannot_move_a_tee),
        cmocka_unit_test(a_stage_that_the_rules_cannot_give_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
