// Springs and portals: their rules in every mode, and that they are predicted and replayed.
#include "shared/base/file.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "shared/map/mark_limits.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"
#include "shared/replay/run/start_check.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"
#include "shared/sim/teleport.h"
#include "tests/lab/map_usage_report.h"
#include "tests/lab/random_input.h"
#include "tests/lab/random_match.h"
#include "tests/lab/random_run.h"
#include "tests/support/scene.h"
#include "tests/unit/demo_fixture.h"

enum { ROW = FLOOR_ROW - 1, NEAR = 105, FAR = 160, APART = (FAR - NEAR) * TILE_SIZE };

static void add_spring(Map *map, int32_t left, int32_t right, int32_t row, uint16_t degrees) {
    fixture_add_mark(map, left, row, right, row,
                     (Mark){.kind = MARK_SPRING, .degrees = degrees, .speed = 1000});
}

// One tile wide and three high, on `row`.
static void add_portal(Map *map, int32_t column, int32_t row, uint8_t number) {
    fixture_add_mark(map, column, row - 2, column, row,
                     (Mark){.kind = MARK_PORTAL, .number = number});
}

static Sandbox *field_with_portals(const char *mode) {
    Sandbox *scene = scene_field(mode, NULL);
    add_portal(scene->map, NEAR, ROW, 1);
    add_portal(scene->map, FAR, ROW, 1);
    return scene;
}

static void set_speed(Sandbox *scene, PlayerId id, int32_t x, int32_t y) {
    sandbox_tee(scene, id)->velocity = (Vec){speed_per_step(x), speed_per_step(y)};
}

// --- Springs

TEST(a_spring_throws_once_and_as_high_in_every_mode) {
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        Sandbox *scene = scene_field(mode_at(i)->name, NULL);
        add_spring(scene->map, 99, 101, ROW, 270);
        const PlayerId id = sandbox_place(scene, START, STAND - 100);
        sandbox_tee(scene, id)->air_jump_spent = true;
        assert_int_equal(scene_await(scene, EVENT_SPRING, 1).tee, id);
        assert_false(sandbox_tee(scene, id)->air_jump_spent);
        assert_int_equal(scene_count(scene, EVENT_SPRING, 0.8), 0);
        // v² / 2g is 400, from the spring's top.
        assert_between(ROW * TILE_SIZE - scene_place(scene, id).y, 385, 420);
        sandbox_destroy(scene);
    }
}

TEST(a_straight_spring_keeps_the_speed_across_and_a_slanted_one_does_not) {
    for (uint16_t degrees = 240; degrees <= 270; degrees += 30) {
        Sandbox *scene = scene_field("dm", NULL);
        add_spring(scene->map, NEAR, NEAR + 1, ROW, degrees);
        const PlayerId id = sandbox_place(scene, START, STAND);
        scene->inputs[id].move = 1;
        scene_await(scene, EVENT_SPRING, 1);
        const double across = degrees == 270 ? 500 : -500;
        assert_between(scene_speed(scene, id).x, across - 1, across + 1);
        sandbox_destroy(scene);
    }
}

TEST(no_speed_skips_a_spring) {
    for (int32_t height = 0; height < 100; height += 9) {
        Sandbox *scene = scene_field("dm", NULL);
        add_spring(scene->map, 99, 101, 40, 270);
        const PlayerId id = sandbox_place(scene, START, 30 * TILE_SIZE + height);
        set_speed(scene, id, 0, 6000);
        scene_await(scene, EVENT_SPRING, 0.2);
        assert_between(scene_speed(scene, id).y, -1001, -999);
        sandbox_destroy(scene);
    }
}

// --- Portals

TEST(a_portal_leads_both_ways_at_full_speed_in_every_mode) {
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        Sandbox *scene = field_with_portals(mode_at(i)->name);
        const PlayerId id = sandbox_place(scene, START, STAND);
        for (int32_t move = 1; move >= -1; move -= 2) {
            scene->inputs[id].move = move;
            scene_await(scene, EVENT_TELEPORT, 2);
            assert_int_equal((int32_t)scene_place(scene, id).x / TILE_SIZE, move > 0 ? FAR : NEAR);
            assert_between(scene_place(scene, id).y, STAND, STAND);
            assert_between(move * scene_speed(scene, id).x, 499, 501);
            assert_int_equal(scene_count(scene, EVENT_TELEPORT, 0.7), 0);
        }
        sandbox_destroy(scene);
    }
}

TEST(a_wall_behind_a_portal_takes_no_speed) {
    for (int32_t offset = 0; offset < 50; offset += 7) {
        Sandbox *scene = field_with_portals("dm");
        scene_fill(scene, NEAR + 1, ROW - 5, NEAR + 1, ROW, TILE_SOLID);
        const PlayerId id = sandbox_place(scene, START + offset, STAND - 40);
        set_speed(scene, id, 4000, 0);
        scene->inputs[id].move = 1;
        scene_await(scene, EVENT_TELEPORT, 0.2);
        assert_between(scene_speed(scene, id).x, 3999, 4001);
        sandbox_destroy(scene);
    }
}

TEST(a_tee_that_falls_back_into_a_portal_and_stands_there_is_not_sent_back) {
    Sandbox *scene = field_with_portals("dm");
    const PlayerId id = sandbox_place(scene, NEAR * TILE_SIZE - 1, STAND - 10);
    set_speed(scene, id, 65, -600);
    scene_await(scene, EVENT_TELEPORT, 0.1);
    scene_run(scene, 0.4);
    assert_true(scene_place(scene, id).y < (ROW - 2) * TILE_SIZE);
    assert_int_equal(scene_count(scene, EVENT_TELEPORT, 3), 0);
    assert_int_equal((int32_t)scene_place(scene, id).x / TILE_SIZE, FAR);
    sandbox_destroy(scene);
}

TEST(another_portal_takes_it_at_once) {
    for (int32_t distance = 1; distance <= 2; distance++) {
        Sandbox *scene = field_with_portals("dm");
        add_portal(scene->map, FAR + distance, ROW, 2);
        add_portal(scene->map, 50, ROW, 2);
        scene->inputs[sandbox_place(scene, START, STAND)].move = 1;
        assert_int_equal(scene_count(scene, EVENT_TELEPORT, 0.7), 2);
        sandbox_destroy(scene);
    }
}

TEST(a_dash_that_ends_in_a_portal_leaves_its_speed_behind) {
    Sandbox *scene = field_with_portals("dm");
    const PlayerId id = sandbox_place(scene, NEAR * TILE_SIZE - 10, STAND);
    sandbox_tee(scene, id)->dash = (Dash){.left = 1, .speed_before = speed_per_step(200)};
    set_speed(scene, id, 2500, 0);
    scene_await(scene, EVENT_TELEPORT, 1);
    assert_between(sandbox_tee(scene, id)->velocity.x, 1, speed_per_step(200));
    sandbox_destroy(scene);
}

TEST(a_spring_in_a_portal_throws_the_tee_at_the_other) {
    Sandbox *scene = field_with_portals("dm");
    add_spring(scene->map, NEAR, NEAR, ROW, 270);
    const PlayerId id = sandbox_place(scene, START, STAND);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_TELEPORT, 1);
    assert_true(sandbox_tee(scene, id)->velocity.y < -speed_per_step(900));
    sandbox_destroy(scene);
}

TEST(tees_of_any_height_fit_into_a_smaller_partner) {
    for (int32_t height = 0; height < 80; height += 13) {
        Sandbox *scene = scene_field("dm", "gravity=0");
        scene_fill(scene, FAR - 1, ROW - 3, FAR + 1, ROW - 1, TILE_SOLID);
        add_portal(scene->map, NEAR, ROW, 1);
        fixture_add_mark(scene->map, FAR, ROW, FAR, ROW, (Mark){.kind = MARK_PORTAL, .number = 1});
        const PlayerId id = sandbox_place(scene, START, STAND - height);
        scene->inputs[id].move = 1;
        scene_await(scene, EVENT_TELEPORT, 1);
        assert_true(terrain_fits(scene->map, TEE_SHAPE, sandbox_tee(scene, id)->position));
        assert_int_equal((int32_t)scene_place(scene, id).y / TILE_SIZE, ROW);
        sandbox_destroy(scene);
    }
}

TEST(a_portal_drops_hooks_and_lets_shots_and_hooks_fly_past) {
    Sandbox *scene = field_with_portals("dm");
    const PlayerId holder = sandbox_place(scene, START, STAND);
    const PlayerId target = sandbox_place(scene, (NEAR + 4) * TILE_SIZE, STAND);
    scene_arm(scene, holder, WEAPON_LASER);
    scene_run(scene, 0.3);
    scene_fire(scene, holder, 1, 0);
    assert_int_equal(scene_await(scene, EVENT_HIT, 0.1).tee, target);
    scene_hook(scene, holder, 1, 0);
    scene_await(scene, EVENT_HOOK_TEE, 0.2);
    assert_int_equal(scene_await(scene, EVENT_TELEPORT, 1).tee, target);
    sandbox_step(scene);
    assert_int_equal(sandbox_tee(scene, holder)->hook.state, HOOK_IDLE);
    sandbox_destroy(scene);
}

TEST(a_carried_flag_goes_along_and_nothing_between_the_ends_is_touched) {
    Sandbox *scene = field_with_portals("ctf");
    Map *map = scene->map;
    const PlayerId id = sandbox_place(scene, START, STAND);
    scene_player(scene, id)->team = TEAM_RED;
    map->flags.count = 0;
    *LIST_ADD(map->flags) = (Spot){START, STAND, .team = TEAM_BLUE};
    *LIST_ADD(map->flags) = (Spot){START + APART / 2, STAND, .team = TEAM_RED};
    Flag *flags = world_edit(&scene->world)->flags[MAIN_STAGE];
    flags[0] = (Flag){.state = FLAG_CARRIED, .carrier = id};
    flags[1] = (Flag){.carrier = NOBODY, .position = spot_position(&map->flags.items[1])};
    scene_fill(scene, NEAR + 5, ROW, NEAR + 5, ROW, TILE_DEATH);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_TELEPORT, 1);
    const State *state = sandbox_state(scene);
    assert_int_equal(flag_carried_by(state, map, id), 0);
    assert_true(vec_equal(state->flags[MAIN_STAGE][0].position, state->tees[id].position));
    sandbox_destroy(scene);
}

TEST(lag_compensation_never_puts_a_tee_between_the_ends) {
    Sandbox *scene = field_with_portals("dm");
    const PlayerId id = sandbox_place(scene, START, STAND);
    scene->inputs[id].move = 1;
    scene_await(scene, EVENT_TELEPORT, 1);
    scene_run(scene, 0.1);
    int32_t found = 0;
    for (int32_t lag = 0; lag <= 15 * LAG_PER_STEP; lag++) {
        Vec where;
        if (position_history_find(&scene->history, sandbox_state(scene), id, lag, &where)) {
            assert_true(where.x >= FAR * TILE);
            found++;
        }
    }
    assert_between(found, 4 * LAG_PER_STEP, 7 * LAG_PER_STEP);
    sandbox_destroy(scene);
}

// --- Maps

static void assert_fault(Map *map, const char *expected) {
    Error error = {""};
    marks_check(map, &error);
    assert_string_equal(error.text, expected);
}

TEST(portals_must_be_two_rectangles_in_the_open) {
    Map *map = fixture_hall_map(40);
    add_portal(map, 5, 18, 7);
    assert_fault(
        map, "portal 7 at column 5, row 16 is not one of two separate rectangles with that number");
    add_portal(map, 9, 18, 7);
    assert_fault(map, "");
    assert_false(mode_fits(mode_named("race"), map));
    map->tiles[map_cell(map, 9, 18)] = TILE_SOLID;
    assert_fault(map, "portal 7 at column 9, row 18 is inside a wall");
    add_portal(map, 20, 17, 7);
    assert_fault(
        map,
        "portal 7 at column 20, row 15 is not one of two separate rectangles with that number");
    map_destroy(map);
}

// Running right leads through a portal and over a spring to the start, and more of both follow.
static Map *busy_hall(void) {
    Map *map = fixture_hall_map(60);
    map->spawns.count = 1;
    fixture_add_mark(map, 6, 1, 6, 18, (Mark){.kind = MARK_PORTAL, .number = 1});
    fixture_add_mark(map, 12, 1, 12, 18, (Mark){.kind = MARK_PORTAL, .number = 1});
    fixture_add_mark(map, 9, 1, 9, 18, (Mark){.kind = MARK_FINISH});
    add_spring(map, 13, 14, 18, 290);
    fixture_add_mark(map, 15, 1, 15, 18, (Mark){.kind = MARK_START});
    add_spring(map, 24, 30, 18, 270);
    add_portal(map, 34, 18, 2);
    add_portal(map, 45, 9, 2);
    return map;
}

TEST(update_order_matters_in_no_mode) {
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        uint64_t hashes[2];
        for (int32_t shuffle = 0; shuffle < 2; shuffle++) {
            Sandbox *game = sandbox_create(busy_hall(), mode_at(i)->name, NULL, 1);
            game->shuffle = (uint64_t)shuffle;
            hashes[shuffle] = random_match_run(game, 16, 300, 1).hash;
            sandbox_destroy(game);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

TEST(a_run_may_start_just_after_them_and_replays_from_its_file) {
    Map *map = busy_hall();
    int32_t after_portal = 0;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        Run *recorded = random_run(map, 1, seed, 300);
        Error error = {""};
        const Bytes text = run_encode(recorded);
        Run *run = run_decode((const char *)text.data, text.size, &error);
        require(run != NULL);
        run_check_start(run, map, &error);
        assert_string_equal(error.text, "");
        run_recompute(run, map, run->steps);
        assert_true(run_same_outcome(run, recorded));
        after_portal += run_find_player(run, run->runner)->tee.portal_wait > 0;
        free(text.data);
        run_destroy(run);
        run_destroy(recorded);
    }
    assert_true(after_portal >= 10);
    map_destroy(map);
}

#define RELEASED TEST_DATA "/released/0.2-springs/"

TEST(the_released_map_and_its_run_open) {
    Error error = {""};
    Map *drawn = map_load(RELEASED "hall.tmj", &error);
    Run *run = run_load(RELEASED "hall.run", &error);
    Bytes file = {0};
    Bytes packed = {0};
    require(file_read(RELEASED "hall.hlmap", 1 << 20, &file, &error) &&
            pack_decompress(file, 1 << 20, &packed, &error));
    Map *cached = map_unpack(packed.data, packed.size, &error);
    require(drawn != NULL && cached != NULL && run != NULL);
    assert_int_equal(map_hash(drawn), run->map_hash);
    assert_int_equal(map_hash(cached), run->map_hash);
    assert_true(cached->portals.count == 4 &&
                run_find_player(run, run->runner)->tee.portal_wait > 0);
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

// --- Over the network

typedef struct {
    RandomInput input;
    Listener listener;
    int32_t springs, portals;
} RandomPlayer;

static void play_randomly(TestClient *client) {
    RandomPlayer *player = client->context;
    random_input_play(&player->input, test_client_controls(client), client->network->now);
}

static void count_event(void *context, const ModelEvent *event) {
    RandomPlayer *player = context;
    player->springs += event->name == EVENT_SPRING;
    player->portals += event->name == EVENT_TELEPORT;
}

TEST(both_are_predicted_exactly_heard_once_and_kept_in_a_demo) {
    ServerConfig config = config_default();
    config.mode = mode_named("dm")->id;
    config.record_demos = true;
    DemoIo *demo_io = demo_io_create(scratch_path("demos"));
    TestNetwork *network =
        test_network_create(&config, &(Rotation){.maps = {busy_hall()}, .count = 1},
                            (ServerServices){.demos = demo_io});
    TestClient *client = fixture_client(network, "Ada", (LinkQuality){0.1, 0.001, 0});
    test_network_run(network, 2);
    const int64_t corrections = client->model->net_stats.corrections;
    RandomPlayer player = {.input = {.random.seed = 1, .played_until = network->now},
                           .listener.context = &player};
    event_bus_subscribe(session_bus(client->session), &player.listener, SCOPE_ANY, EVENT_SPRING,
                        count_event);
    event_bus_subscribe(session_bus(client->session), &player.listener, SCOPE_ANY, EVENT_TELEPORT,
                        count_event);
    client->context = &player;
    client->before_frame = play_randomly;
    test_network_run(network, 60);
    assert_int_equal(client->model->net_stats.corrections, corrections);
    test_network_destroy(network);
    demo_io_destroy(demo_io);

    Demo *demo = open_only(scratch_path("demos"), DEMOS_SERVER);
    const Summary recorded = read_through(demo);
    // The client runs ahead of the server, so it may have heard one more.
    assert_between(player.springs - recorded.events[EVENT_SPRING], 0, 1);
    assert_between(player.portals - recorded.events[EVENT_TELEPORT], 0, 1);
    assert_true(player.springs > 3 && player.portals > 3);
    demo_close(demo);
}

// --- The measurement of arenas

TEST(the_arena_measurement_finds_what_bots_use_and_a_corner_that_they_do_not) {
    Map *map = busy_hall();
    *LIST_ADD(map->pickups) = (Spot){27 * TILE_SIZE, 8 * TILE_SIZE, .kind = PICKUP_ARMOR};
    MapUsage *usage = map_usage_measure(map, (MapUsageOptions){mode_named("tdm"), 2, 2, 1, 1});
    cJSON *report = map_usage_report(usage);
    assert_int_equal(usage->wins[TEAM_RED] + usage->wins[TEAM_BLUE] + usage->wins[TEAM_NONE], 2);
    assert_between(usage->pickups[0], 1, 8);
    assert_true(usage->portals[0] > 0 && usage->kills > 0);
    assert_int_equal(cJSON_GetArraySize(json_get(report, "springs")), 2);
    assert_true(json_number_or(json_get(report, "springs")->child, "per_minute", 0) > 0);
    const cJSON *corner = json_get(report, "least_visited");
    assert_between(json_number_or(corner, "share_of_mean", 1), 0, 0.05);
    cJSON_Delete(report);
    map_usage_destroy(usage);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_throws_once_and_as_high_in_every_mode),
        cmocka_unit_test(a_straight_spring_keeps_the_speed_across_and_a_slanted_one_does_not),
        cmocka_unit_test(no_speed_skips_a_spring),
        cmocka_unit_test(a_portal_leads_both_ways_at_full_speed_in_every_mode),
        cmocka_unit_test(a_wall_behind_a_portal_takes_no_speed),
        cmocka_unit_test(a_tee_that_falls_back_into_a_portal_and_stands_there_is_not_sent_back),
        cmocka_unit_test(another_portal_takes_it_at_once),
        cmocka_unit_test(a_dash_that_ends_in_a_portal_leaves_its_speed_behind),
        cmocka_unit_test(a_spring_in_a_portal_throws_the_tee_at_the_other),
        cmocka_unit_test(tees_of_any_height_fit_into_a_smaller_partner),
        cmocka_unit_test(a_portal_drops_hooks_and_lets_shots_and_hooks_fly_past),
        cmocka_unit_test(a_carried_flag_goes_along_and_nothing_between_the_ends_is_touched),
        cmocka_unit_test(lag_compensation_never_puts_a_tee_between_the_ends),
        cmocka_unit_test(portals_must_be_two_rectangles_in_the_open),
        cmocka_unit_test(update_order_matters_in_no_mode),
        cmocka_unit_test(a_run_may_start_just_after_them_and_replays_from_its_file),
        cmocka_unit_test(the_released_map_and_its_run_open),
        cmocka_unit_test(both_are_predicted_exactly_heard_once_and_kept_in_a_demo),
        cmocka_unit_test(the_arena_measurement_finds_what_bots_use_and_a_corner_that_they_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
