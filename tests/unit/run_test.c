// Runs: recorded, stored, replayed and verified.
#include "shared/base/text.h"
#include "shared/map/map_pack.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "shared/replay/run/start_check.h"
#include "shared/sim/mode.h"
#include "tests/lab/random_input.h"
#include "tests/support/scene.h"

#include <string.h>

typedef LIST(Run *) Runs;

static void ignore_start(void *context, Run *run) {
    (void)context;
    (void)run;
}

static void ignore_split(void *context, const Run *run, const Split *split) {
    (void)context;
    (void)run;
    (void)split;
}

static void keep_if_finished(void *context, Run *run, bool too_long) {
    assert_false(too_long);
    if (run_is_finished(run)) {
        *LIST_ADD(*(Runs *)context) = run;
    } else {
        run_destroy(run);
    }
}

// Now and then someone comes, goes, changes stage, watches, pauses, practises or restarts. The
// first two like to stay together.
static void apply_random_command(Sandbox *scene, Random *random, PlayerId id) {
    const Command commands[] = {
        {COMMAND_LEAVE, id, 0},
        {COMMAND_OPEN_STAGE, id, mode_named("race")->id},
        {COMMAND_ENTER_STAGE, id, random_int(random, 0, 2)},
        {COMMAND_ENTER_STAGE, id, random_int(random, 0, 2)},
        {COMMAND_TEAM, id, TEAM_SPECTATORS},
        {COMMAND_STANCE, id, STANCE_PAUSED},
        {COMMAND_KILL, id, 0},
        {COMMAND_START_PRACTICE, id, 0},
        {COMMAND_ZOOM, id, random_int(random, MIN_ZOOM, MAX_ZOOM)},
    };
    const Player *player = scene_player(scene, id);
    const bool is_out =
        !player->present || player->team == TEAM_SPECTATORS || player->stance != STANCE_PLAYING;
    if (is_out && random_int(random, 0, 30) == 0) {
        sandbox_apply(scene, (Command){!player->present                  ? COMMAND_JOIN
                                       : player->team == TEAM_SPECTATORS ? COMMAND_TEAM
                                                                         : COMMAND_STANCE,
                                       id, 0});
    } else if (!is_out && state_is_practising(sandbox_state(scene), id) &&
               random_int(random, 0, 90) == 0) {
        sandbox_apply(scene, (Command){COMMAND_STOP_PRACTICE, id, 0});
    } else if (!is_out && sandbox_tee(scene, id)->lap.state == LAP_DONE) {
        sandbox_apply(scene, (Command){COMMAND_KILL, id, 0});
    } else if (!is_out && id < 2 && sandbox_tee(scene, id)->lap.state == LAP_NONE &&
               scene_player(scene, 1 - id)->stage != player->stage) {
        sandbox_apply(scene,
                      (Command){COMMAND_ENTER_STAGE, id, scene_player(scene, 1 - id)->stage});
    } else if (!is_out && random_int(random, 0, 900) == 0) {
        sandbox_apply(scene, commands[random_int(random, 0, COUNT_OF(commands) - 1)]);
    }
}

static Runs record(int32_t players, int32_t wanted, uint32_t seed) {
    Runs runs = {0};
    const Tunings tunings = tunings_default();
    Sandbox *scene = sandbox_create(fixture_race_map(), "race", &tunings, seed);
    scene->recorder = run_recorder_create(
        &scene->world, &tunings,
        (RunRecorderCallbacks){ignore_start, ignore_split, keep_if_finished, &runs});
    Random random = {.seed = seed};
    RandomInput random_input[8];
    for (PlayerId id = 0; id < players; id++) {
        random_input[id] = (RandomInput){.random.seed = random_next(&random)};
    }
    for (int32_t step = 0; runs.count < wanted; step++) {
        require(step < 2000 * wanted);
        for (PlayerId id = 0; id < players; id++) {
            apply_random_command(scene, &random, id);
            scene->inputs[id] = random_input_next(&random_input[id]);
            scene->inputs[id].move = (step + 9 * id) % 40 < 30 ? 1 : scene->inputs[id].move;
            scene->inputs[id].lag = (step / 50 + id) % 8 * 9;
        }
        sandbox_step(scene);
    }
    run_recorder_destroy(scene->recorder);
    sandbox_destroy(scene);
    return runs;
}

static Run *lone_run(void) {
    const Runs runs = record(1, 1, 5);
    Run *run = runs.items[0];
    free(runs.items);
    return run;
}

static Run *through_a_file(const Run *run) {
    const Bytes text = run_encode(run);
    Error error;
    Run *read = run_decode((const char *)text.data, text.size, &error);
    assert_string_equal(read != NULL ? "" : error.text, "");
    require(read != NULL);
    free(text.data);
    return read;
}

// The first release left out everyone who made no difference after the start.
static void expect_possible_starts(const Run *run, const Map *map) {
    Error error = {""};
    run_check_start(run, map, &error);
    assert_string_equal(error.text, "");
    IdSet runner = {0};
    id_set_add(&runner, run->runner);
    Run *alone = run_copy_with_players(run, &runner);
    run_recompute(alone, map, run->steps);
    if (run_same_outcome(alone, run)) {
        run_check_start(alone, map, &error);
        assert_string_equal(error.text, "");
    }
    run_destroy(alone);
}

TEST(a_thousand_runs_in_a_changing_crowd_replay_to_the_nanosecond) {
    const Runs runs = record(5, 1000, 4);
    Map *map = fixture_race_map();
    int32_t teams = 0;
    int32_t arrivals = 0;
    int32_t influenced = 0;
    int32_t left_alone = 0;
    for (int32_t i = 0; i < runs.count; i++) {
        Run *run = through_a_file(runs.items[i]);
        const int32_t crowd = run->start.players.count;
        teams += run->runners > 1;
        arrivals += run->input_log.arrivals.count;
        run_recompute(run, map, MAX_RUN_STEPS);
        assert_int_equal(run->split_count, runs.items[i]->split_count);
        assert_memory_equal(run->splits, runs.items[i]->splits,
                            (size_t)run->split_count * sizeof(Split));
        expect_possible_starts(run, map);
        run = run_trim(run, map);
        influenced += run->runners == 1 && run->start.players.count > 1;
        left_alone += crowd > 1 && run->start.players.count == 1;
        Error error;
        assert_true(run_verify(run, map, &error));
        run_destroy(run);
        run_destroy(runs.items[i]);
    }
    assert_between(teams, 20, 980);
    assert_between(arrivals, 20, 5000);
    assert_between(influenced, 20, 980);
    assert_between(left_alone, 20, 980);
    free(runs.items);
    map_destroy(map);
}

static void expect_rejection(Run *run, const Map *map, const char *why) {
    Error error;
    assert_false(run_verify(run, map, &error));
    assert_contains(error.text, why);
    run_destroy(run);
}

TEST(a_run_that_is_not_what_it_claims_is_rejected) {
    Map *map = fixture_race_map();
    Run *run = lone_run();
    run->splits[run->split_count - 1].time_ns--;
    expect_rejection(run, map, "but its keystrokes take");
    run = lone_run();
    run->splits[0].time_ns--;
    expect_rejection(run, map, "splits");
    run = lone_run();
    run->track.items[3].x++;
    expect_rejection(run, map, "track");
    run = lone_run();
    run->input_log.changes.count = 0;
    run->start.players.items[0].tee.input.move = -1;
    expect_rejection(run, map, "do not reach the finish");
    run = lone_run();
    run->start.players.items[0].tee.position.x = 56 * TILE_SIZE * UNIT;
    run->start.players.items[0].tee.lap = (Lap){LAP_RUNNING, .clock = 1, .runners = 1};
    expect_rejection(run, map, "cannot give its start");
    run = lone_run();
    run->edited = true;
    expect_rejection(run, map, "route editor");
    run = lone_run();
    run->simulation_version++;
    run->input_log.changes.count = 0;
    expect_rejection(run, map, "of the physics");
    map->tiles[70] = TILE_SOLID;
    expect_rejection(lone_run(), map, "another map");
    map_destroy(map);
}

TEST(a_run_that_lacks_a_player_who_affected_it_falls_back_to_its_track) {
    const Runs runs = record(5, 20, 4);
    Map *map = fixture_race_map();
    int32_t inexact = 0;
    for (int32_t i = 0; i < runs.count; i++) {
        IdSet runner = {0};
        id_set_add(&runner, runs.items[i]->runner);
        Run *run = run_trim(run_copy_with_players(runs.items[i], &runner), map);
        Error error;
        assert_int_equal(run_replays_exactly(run, map), run_verify(run, map, &error));
        inexact += !run_replays_exactly(run, map);
        run_destroy(run);
        run_destroy(runs.items[i]);
    }
    assert_between(inexact, 1, runs.count - 1);
    free(runs.items);
    map_destroy(map);
}

TEST(a_reset_of_idle_time_is_replayed) {
    Runs runs = {0};
    const Tunings tunings = fixture_tunings("bench_time=1");
    Sandbox *scene = sandbox_create(fixture_race_map(), "race", &tunings, 1);
    scene->recorder = run_recorder_create(
        &scene->world, &tunings,
        (RunRecorderCallbacks){ignore_start, ignore_split, keep_if_finished, &runs});
    scene->inputs[sandbox_join(scene, false)].move = 1;
    for (int32_t i = 0; runs.count == 0; i++) {
        require(i < 40);
        scene_run(scene, 0.5);
        sandbox_apply(scene, (Command){COMMAND_RESET_IDLE, 0, 0});
    }
    Error error;
    assert_true(run_verify(runs.items[0], scene->map, &error));
    run_destroy(runs.items[0]);
    free(runs.items);
    run_recorder_destroy(scene->recorder);
    sandbox_destroy(scene);
}

TEST(a_file_keeps_all_of_a_run) {
    const Runs runs = record(5, 20, 2);
    for (int32_t i = 0; i < runs.count; i++) {
        Run *run = runs.items[i];
        run->profile = (Profile){"Zoë \"the\" \\", {"fox", {"owl"}, {0xFFEEDDCC}, 0, 0}};
        run->date = 4102444800;
        Run *read = through_a_file(run);
        assert_memory_equal(&read->profile, &run->profile, sizeof run->profile);
        const Bytes first = run_encode(run);
        const Bytes second = run_encode(read);
        assert_string_equal((const char *)first.data, (const char *)second.data);
        free(first.data);
        free(second.data);
        run_destroy(read);
        run_destroy(run);
    }
    free(runs.items);
}

TEST(a_damaged_file_is_refused_with_its_fault) {
    static const char *const DAMAGE[][3] = {
        {"hookline-run", "hookline-fun", "not a Hookline run"},
        {"\"version\":1", "\"version\":9", "update Hookline"},
        {"\"mode\":5", "\"mode\":1", "not a race"},
        {"\"health\":10", "\"health\":-1", "\"health\""},
        {"\"player\":0", "\"player\":7", "not among the players"},
        {" aim=", " aym=", "no key or deed \"aym\""},
        {"\"track\":[[", "\"track\":[{", "line 1, column"},
    };
    Run *run = lone_run();
    for (int32_t i = 0; i < COUNT_OF(DAMAGE); i++) {
        const Bytes text = run_encode(run);
        char *place = strstr((char *)text.data, DAMAGE[i][0]);
        require(place != NULL);
        memcpy(place, DAMAGE[i][1], strlen(DAMAGE[i][1]));
        Error error;
        assert_null(run_decode((const char *)text.data, text.size, &error));
        assert_contains(error.text, DAMAGE[i][2]);
        free(text.data);
    }
    run_destroy(run);
}

TEST(a_player_cannot_be_at_the_start_twice) {
    Run *run = lone_run();
    const RecordedPlayer twin = run->start.players.items[0];
    *LIST_ADD(run->start.players) = twin;
    const Bytes text = run_encode(run);
    Error error;
    assert_null(run_decode((const char *)text.data, text.size, &error));
    assert_contains(error.text, "listed twice");
    free(text.data);
    run_destroy(run);
}

TEST(a_small_compressed_run_cannot_expand_into_gigabytes) {
    const size_t size = 2 * (size_t)RUN_MAX_VALUES + 3;
    const Bytes text = {NEW_ARRAY(uint8_t, size + 1), size};
    for (size_t i = 0; i < size; i++) {
        text.data[i] = i == 0 ? '[' : i == size - 1 ? ']' : i % 2 == 1 ? '0' : ',';
    }
    const Bytes compressed = pack_compress(text);
    assert_true(compressed.size < 2000);
    Error error;
    assert_null(run_decompress(compressed, &error));
    assert_contains(error.text, "JSON values");
    free(compressed.data);
    free(text.data);
}

TEST(a_rewound_replay_goes_the_same_way) {
    const Runs runs = record(5, 10, 3);
    Map *map = fixture_race_map();
    for (int32_t i = 0; i < runs.count; i++) {
        const Run *run = runs.items[i];
        RunPlayer *replay = run_player_create(run, map);
        for (int32_t pass = 0; pass < 2; pass++) {
            run_player_rewind(replay);
            while (replay->steps < run->steps) {
                run_player_step(replay);
            }
            const Vec end = world_state(&replay->world)->tees[run->runner].position;
            assert_int_equal(end.x / UNIT, run->track.items[run->track.count - 1].x);
            assert_int_equal(end.y / UNIT, run->track.items[run->track.count - 1].y);
        }
        free(replay);
        run_destroy(runs.items[i]);
    }
    free(runs.items);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_runs_in_a_changing_crowd_replay_to_the_nanosecond),
        cmocka_unit_test(a_run_that_is_not_what_it_claims_is_rejected),
        cmocka_unit_test(a_run_that_lacks_a_player_who_affected_it_falls_back_to_its_track),
        cmocka_unit_test(a_reset_of_idle_time_is_replayed),
        cmocka_unit_test(a_file_keeps_all_of_a_run),
        cmocka_unit_test(a_damaged_file_is_refused_with_its_fault),
        cmocka_unit_test(a_player_cannot_be_at_the_start_twice),
        cmocka_unit_test(a_small_compressed_run_cannot_expand_into_gigabytes),
        cmocka_unit_test(a_rewound_replay_goes_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
