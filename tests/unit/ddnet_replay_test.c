// Rooms full of random DDNet tiles: every way of playing or storing one must give the same game.
#include "shared/map/map_pack.h"
#include "shared/map/tiled/tiled_write.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "shared/replay/run/start_check.h"
#include "shared/sim/mode.h"
#include "tests/lab/random_input.h"
#include "tests/lab/random_match.h"
#include "tests/unit/ddnet_course.h"
#include "tests/unit/demo_fixture.h"

enum { ROOMS = 24, ROOM_WIDTH = 40, ROOM_HEIGHT = 14 };

static const char *const COMMANDS[] = {
    NULL,
    "tune_zone 1 gravity -0.3\ntune_zone 2 gun_speed 300\ntune_zone 2 hook_length 900\nswitch_open "
    "2",
    "sv_pauseable 1\nsv_old_laser 1\nsv_freeze_delay 1",
    "tune ground_elasticity_x 0.7\ntune_zone 1 player_collision 0\ntune_zone_enter 1 In\nsv_hit 0",
};

static uint8_t pick(Random *random, const uint8_t *choices, int32_t count) {
    return choices[random_int(random, 0, count - 1)];
}

#define PICK(random, ...)                                                                          \
    pick(random, (const uint8_t[]){__VA_ARGS__}, (int32_t)sizeof((const uint8_t[]){__VA_ARGS__}))

static void put_random_tile(Course *course, Random *random, Area cell) {
    const uint8_t flags = PICK(random, TURN_0, TURN_90, TURN_180, TURN_270);
    const uint8_t number = PICK(random, 1, 2);
    const uint8_t delay = PICK(random, 0, 1, 3);
    const Area beside = at(cell.left + 1, cell.low);
    switch (random_int(random, 0, 11)) {
    case 0:
    case 1:
        put(course, GAME, cell, SOLID);
        put(course, FRONT, cell, PICK(random, 5, 6, 66, 67, 98, 98, 99, 99), flags);
        break;
    case 2:
    case 3:
    case 4:
        put(course, FRONT, cell,
            PICK(random, 4, 11, 11, 16, 17, 18, 19, 20, 21, 22, 32, 35, 60, 61, 62, 66, 67, 76, 88,
                 89, 90, 91, 96, 97, 104, 105, 106, 107, 112, 128, 145, 197, 199, 200, 201, 202),
            flags);
        break;
    case 5:
        put(course, GAME, cell, PICK(random, 64, 65), flags);
        put(course, FRONT, cell, PICK(random, AIR, 200, 223, 226, 233));
        break;
    case 6:
        put(course, TELE, cell, number, PICK(random, 10, 14, 15, 26, 27, 27, 29, 30, 31));
        break;
    case 7:
        put(course, SPEEDUP, cell, PICK(random, 5, 255), PICK(random, 0, 60), PICK(random, 28, 29),
            0, PICK(random, 0, 90, 200));
        break;
    case 8:
        put(course, SWITCH, cell, number,
            PICK(random, 7, 19, 20, 22, 23, 24, 25, 79, 95, 144, 145, 200), 0, delay);
        break;
    case 9:
        put(course, SWITCH, cell, number,
            PICK(random, 205, 220, 220, 222, 223, 224, 225, 227, 233, 236, 240), flags);
        put(course, SWITCH, beside, number, 210);
        break;
    default:
        put(course, TUNE, ((Area){cell.left, cell.low, cell.left + 2, cell.low + 2}), number, 68);
    }
}

// Start lines run all through it, so that laps begin in every state.
static Map *random_room(int32_t seed) {
    Random random = {.seed = (uint64_t)seed};
    Course *course = course_create(COMMANDS[seed % COUNT_OF(COMMANDS)]);
    put(course, GAME, at(2 - COLUMN, 0), AIR);
    put(course, GAME, ((Area){-1, 0, ROOM_WIDTH + 1, ROOM_HEIGHT + 1}), SOLID);
    put(course, GAME, ((Area){0, 0, ROOM_WIDTH, ROOM_HEIGHT}), AIR);
    for (int32_t i = 0; i < 90; i++) {
        const int32_t x = random_int(&random, 0, ROOM_WIDTH - 2);
        const int32_t height = random_int(&random, 0, i % 2 == 0 ? 3 : ROOM_HEIGHT - 2);
        put_random_tile(course, &random, at(x, height));
    }
    for (int32_t x = 3; x < ROOM_WIDTH; x += 6) {
        put(course, GAME, ((Area){x, 0, x, ROOM_HEIGHT}), x == 33 ? 34 : 33);
        put(course, GAME, at(x + 3 - 6 * (x > 35), 0), SPAWN);
    }
    return course_load(course);
}

TEST(the_rooms_hold_every_new_kind_of_mark) {
    MarkKindSet kinds = 0;
    for (int32_t seed = 0; seed < ROOMS; seed++) {
        Map *map = random_room(seed);
        kinds |= map->marks.kinds;
        map_destroy(map);
    }
    for (MarkKind kind = MARK_DOOR; kind <= MARK_DRAGGER; kind++) {
        assert_string_equal((kinds >> kind & 1) != 0 ? "" : mark_name(kind), "");
    }
}

// Takes ownership of the map.
static uint64_t play(Map *map, uint64_t shuffle) {
    Sandbox *game = sandbox_create(map, "race", NULL, 1);
    game->shuffle = shuffle;
    const uint64_t hash = random_match_run(game, 8, 200, 1).hash;
    sandbox_destroy(game);
    return hash;
}

TEST(update_order_packing_and_importing_change_nothing) {
    for (int32_t seed = 0; seed < ROOMS; seed++) {
        Map *map = random_room(seed);
        Error error = {""};
        const Bytes packed = map_pack(map);
        Map *unpacked = map_unpack(packed.data, packed.size, &error);
        free(packed.data);
        require(tiled_write(map, scratch_path("room.tmj"), EXISTING_REPLACED, &error));
        Map *imported = map_load(scratch_path("room.tmj"), &error);
        assert_string_equal(error.text, "");
        require(unpacked != NULL && imported != NULL);
        assert_int_equal(imported->unsupported.count, 0);
        assert_int_equal(map_hash(unpacked), map_hash(map));
        assert_int_equal(map_hash(imported), map_hash(map));
        const uint64_t hash = play(map, 0);
        assert_int_equal(play(unpacked, 1), hash);
        assert_int_equal(play(imported, 2), hash);
    }
}

typedef struct {
    const Map *map;
    int32_t checked, with_turret_shots, with_abilities;
} Attempts;

static void check_attempt(void *context, Run *recorded, bool too_long) {
    (void)too_long;
    Attempts *attempts = context;
    if (recorded->steps == 0) {
        run_destroy(recorded);
        return;
    }
    Error error = {""};
    const Bytes text = run_encode(recorded);
    Run *run = run_decode((const char *)text.data, text.size, &error);
    free(text.data);
    assert_string_equal(error.text, "");
    require(run != NULL);
    run_check_start(run, attempts->map, &error);
    assert_string_equal(error.text, "");
    run_recompute(run, attempts->map, run->steps);
    assert_true(run_same_outcome(run, recorded));
    attempts->checked++;
    attempts->with_turret_shots += run->start.turret_shots.count > 0;
    attempts->with_abilities += run_find_player(run, run->runner)->tee.abilities.flags != 0;
    run_destroy(run);
    run_destroy(recorded);
}

static void name_runner(void *context, Run *run) {
    (void)context;
    text_copy(run->profile.name, sizeof run->profile.name, "Ada");
}

static void ignore_split(void *context, const Run *run, const Split *split) {
    (void)context, (void)run, (void)split;
}

TEST(every_attempt_has_a_possible_start_and_replays_from_its_file) {
    Attempts attempts = {0};
    const Tunings tunings = tunings_default();
    for (int32_t seed = 0; seed < ROOMS; seed++) {
        Sandbox *game = sandbox_create(random_room(seed), "race", NULL, 1);
        attempts.map = game->map;
        game->recorder = run_recorder_create(
            &game->world, &tunings,
            (RunRecorderCallbacks){name_runner, ignore_split, check_attempt, &attempts});
        random_match_run(game, 1 + seed % 3, 600, (uint32_t)seed);
        run_recorder_destroy(game->recorder);
        sandbox_destroy(game);
    }
    assert_true(attempts.checked > 200 && attempts.with_turret_shots > 20 &&
                attempts.with_abilities > 20);
}

#define RELEASED TEST_DATA "/released/0.2-race-marks/"

// Version 2 of the Tiled map, version 3 of the packed map, and a run that starts under fire.
TEST(the_released_files_of_such_a_room_open) {
    Error error = {""};
    Map *drawn = map_load(RELEASED "room.tmj", &error);
    Run *run = run_load(RELEASED "room.run", &error);
    Bytes file = {0};
    Bytes packed = {0};
    require(file_read(RELEASED "room.hlmap", 1 << 20, &file, &error) &&
            pack_decompress(file, 1 << 20, &packed, &error));
    Map *cached = map_unpack(packed.data, packed.size, &error);
    assert_string_equal(error.text, "");
    require(drawn != NULL && cached != NULL && run != NULL);
    assert_int_equal(map_hash(drawn), run->map_hash);
    assert_int_equal(map_hash(cached), run->map_hash);
    assert_true(cached->settings.zones.count > 0 && run->start.turret_shots.count > 0);
    Run *again = run_copy(run);
    run_recompute(again, cached, run->steps);
    assert_true(run_same_outcome(again, run));
    run_destroy(again);
    run_destroy(run);
    map_destroy(drawn);
    map_destroy(cached);
    free(file.data);
    free(packed.data);
}

static void play_randomly(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

TEST(a_lone_tee_is_predicted_exactly) {
    for (int32_t seed = 0; seed < ROOMS; seed += 3) {
        TestNetwork *network = fixture_network(random_room(seed), "race", 0, NULL);
        TestClient *client = fixture_client(network, "Ada", (LinkQuality){0.1, 0.001, 0});
        test_network_run(network, 2);
        const int64_t before = client->model->net_stats.corrections;
        RandomInput input = {.random.seed = (uint64_t)seed, .played_until = network->now};
        client->context = &input;
        client->before_frame = play_randomly;
        test_network_run(network, 10);
        assert_true(client->model->net_stats.snapshots > 300);
        assert_int_equal(client->model->net_stats.corrections - before, 0);
        test_network_destroy(network);
    }
}

typedef struct {
    int32_t turret_shots;
    Abilities abilities;
} Shown;

static void note_tick(TestNetwork *network) {
    const State *state = test_network_state(network);
    Shown *ticks = network->context;
    ticks[state->step / STEPS_PER_TICK] =
        (Shown){state->turret_shot_count, state->tees[0].abilities};
}

TEST(a_demo_holds_turret_shots_and_abilities) {
    Course *course = course_create(NULL);
    put(course, GAME, at(2 - COLUMN, 9), 223);
    put(course, FRONT, at(2 - COLUMN, 0), 106);
    ServerConfig config = config_default();
    config.mode = mode_named("race")->id;
    config.record_demos = true;
    DemoIo *demo_io = demo_io_create(scratch_path("demos"));
    TestNetwork *network =
        test_network_create(&config, &(Rotation){.maps = {course_load(course)}, .count = 1},
                            (ServerServices){.demos = demo_io});
    Shown *ticks = NEW_ARRAY(Shown, MAX_TICKS);
    network->context = ticks;
    network->after_tick = note_tick;
    fixture_client(network, "Ada", CLEAN_LINK);
    test_network_run(network, 10);
    test_network_destroy(network);
    demo_io_destroy(demo_io);

    Demo *demo = open_only(scratch_path("demos"), DEMOS_SERVER);
    State *state = NEW(State);
    do {
        require(demo_state(demo, state));
        assert_int_equal(state->step, demo_frame(demo)->tick * STEPS_PER_TICK);
        assert_int_equal(state->turret_shot_count, ticks[demo_frame(demo)->tick].turret_shots);
        assert_int_equal(state->tees[0].abilities.flags,
                         ticks[demo_frame(demo)->tick].abilities.flags);
    } while (demo_next(demo));
    assert_true(state->turret_shot_count > 0 && state->tees[0].abilities.flags == ABILITY_JETPACK);
    free(state);
    free(ticks);
    demo_close(demo);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rooms_hold_every_new_kind_of_mark),
        cmocka_unit_test(update_order_packing_and_importing_change_nothing),
        cmocka_unit_test(every_attempt_has_a_possible_start_and_replays_from_its_file),
        cmocka_unit_test(the_released_files_of_such_a_room_open),
        cmocka_unit_test(a_lone_tee_is_predicted_exactly),
        cmocka_unit_test(a_demo_holds_turret_shots_and_abilities),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
