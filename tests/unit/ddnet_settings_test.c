// DDNet's switches, clock tiles, team settings and other commands, against its figures.
#include "shared/sim/race.h"
#include "tests/unit/ddnet_course.h"

enum { START_LINE = 33, FINISH_TILE = 34 };

static Course *track(const char *commands) {
    Course *course = course_create(commands);
    put(course, GAME, line(4), START_LINE);
    put(course, GAME, line(20), FINISH_TILE);
    return course;
}

static const double TRACK_SECONDS = 15 * 32 / 500.0;

static double seconds_until_on(Sandbox *scene, int32_t number) {
    int32_t steps = 0;
    for (; !switch_is_on(sandbox_state(scene), MAIN_STAGE, number) && steps < 1000; steps++) {
        sandbox_step(scene);
    }
    return steps * STEP;
}

TEST(a_timed_switch_lasts_its_delay_and_a_tick_after_the_last_touch) {
    for (uint8_t delay = 0; delay <= 2; delay += 2) {
        Course *course = course_create(NULL);
        put(course, SWITCH, at(0, 0), 7, 23, 0, delay);
        Sandbox *scene = course_play(course);
        const PlayerId id = stand(scene, 0);
        assert_int_equal(scene_count(scene, EVENT_TOGGLE, 3), 1);
        scene_move(scene, id, x_of(5), STAND);
        assert_near(seconds_until_on(scene, 7), (50 * delay + 1) * TICK, STEP);
        sandbox_destroy(scene);
    }
}

TEST(switch_open_holds_for_each_team_and_each_new_start) {
    Course *course = course_create("switch_open 8");
    put(course, SWITCH, at(0, 0), 8, 24);
    Sandbox *scene = course_play(course);
    assert_false(switch_is_on(sandbox_state(scene), MAIN_STAGE, 8));
    stand(scene, 9);
    stand(scene, 0);
    sandbox_step(scene);
    assert_true(switch_is_on(sandbox_state(scene), MAIN_STAGE, 8));
    assert_false(switch_is_on(sandbox_state(scene), form_team(scene, 0, 1), 8));
    scene_command(scene, COMMAND_KILL, 1, 0);
    sandbox_step(scene);
    assert_false(switch_is_on(sandbox_state(scene), MAIN_STAGE, 8));
    sandbox_destroy(scene);
}

static double finish_time(Sandbox *scene) {
    const double seconds = (double)scene_await(scene, EVENT_FINISH, 5).lap_ns / 1e9;
    sandbox_destroy(scene);
    return seconds;
}

static Sandbox *running(Course *course) {
    Sandbox *scene = course_play(course);
    const PlayerId id = stand(scene, 0);
    scene->inputs[id].move = 1;
    return scene;
}

TEST(penalties_and_bonuses_count_once_for_each_entry_and_never_below_zero) {
    Course *course = track(NULL);
    put(course, SWITCH, ((Area){6, 0, 8, 0}), 30, 79, 0, 2);
    put(course, SWITCH, at(10, 0), 30, 79, 0, 2);
    put(course, SWITCH, ((Area){12, 0, 14, 0}), 7, 95, 0, 1);
    assert_near(finish_time(running(course)), TRACK_SECONDS + 2 * 150 - 67, 0.001);

    course = track(NULL);
    put(course, SWITCH, at(15, 0), 9, 95, 0, 0);
    assert_between(finish_time(running(course)), 5 * 32 / 500.0, 5 * 32 / 500.0 + STEP);
}

static Sandbox *running_team(Course *course, int32_t count) {
    Sandbox *scene = course_play(course);
    for (int32_t i = 0; i < count; i++) {
        stand(scene, 0);
    }
    form_team(scene, 0, count);
    for (PlayerId id = 0; id < count; id++) {
        scene_move(scene, id, x_of(-3 * id), STAND);
        scene->inputs[id].move = 1;
    }
    return scene;
}

TEST(a_penalty_is_the_whole_teams) {
    Course *course = track(NULL);
    put(course, SWITCH, at(10, 0), 5, 79);
    assert_near(finish_time(running_team(course, 2)), TRACK_SECONDS + 96 / 500.0 + 2 * 5, 0.001);
}

TEST(an_unlocked_team_goes_on_without_a_member_who_drops_out) {
    for (int32_t is_unlocked = 0; is_unlocked < 2; is_unlocked++) {
        Course *course = track(NULL);
        put(course, FRONT, at(6, 0), is_unlocked ? 76 : AIR);
        Sandbox *scene = running_team(course, 3);
        assert_int_equal(scene_command(scene, COMMAND_LOCK_STAGE, 0, STAGE_LOCKED), COMMAND_DONE);
        scene_run(scene, 0.6);
        assert_int_equal(scene_stage(scene, 1)->lock, is_unlocked ? STAGE_UNLOCKED : STAGE_LOCKED);
        scene_command(scene, COMMAND_KILL, 0, 0);
        assert_int_equal(scene_count(scene, EVENT_FINISH, 1.5), is_unlocked ? 2 : 0);
        assert_int_equal(scene_player(scene, 0)->team == TEAM_SPECTATORS, is_unlocked);
        sandbox_destroy(scene);
    }
}

TEST(a_start_without_a_finish_starts_no_lap) {
    Course *course = course_create(NULL);
    put(course, GAME, line(4), START_LINE);
    Sandbox *scene = running(course);
    assert_int_equal(scene_count(scene, EVENT_LAP_START, 1), 0);
    sandbox_destroy(scene);
}

TEST(sv_team_0_allows_no_race_teams) {
    Sandbox *scene = course_play(track("sv_team 0"));
    assert_int_equal(scene_command(scene, COMMAND_OPEN_STAGE, stand(scene, 0),
                                   scene_stage(scene, MAIN_STAGE)->mode),
                     REFUSED_NO_RACE_TEAMS);
    sandbox_destroy(scene);
}

TEST(sv_team_2_kills_whoever_starts_without_a_team_of_two) {
    Sandbox *scenes[] = {running(track("sv_team 2")), running_team(track("sv_team 2"), 1),
                         running_team(track("sv_team 2"), 2)};
    for (int32_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_int_equal(scene_count(scenes[i], EVENT_DEATH, 1), i < 2);
        sandbox_destroy(scenes[i]);
    }
}

TEST(sv_team_3_makes_everyone_a_team_of_one) {
    for (int32_t has_switch = 0; has_switch < 2; has_switch++) {
        Course *course = track("sv_team 3");
        put(course, GAME, at(0, 0), 22); // the end of solo
        put(course, SWITCH, at(0, 0), 1, has_switch ? 25 : 0);
        Sandbox *scene = course_play(course);
        const PlayerId first = stand(scene, 0);
        const PlayerId second = stand(scene, 2);
        scene->inputs[first].move = 1;
        scene_run(scene, 1);
        assert_near(scene_place(scene, second).x, x_of(2), 0);
        const StageId stage = scene_player(scene, second)->stage;
        assert_int_equal(stage != MAIN_STAGE, has_switch);
        assert_true(switch_is_on(sandbox_state(scene), stage, 1));
        const StageId own = has_switch ? stage : form_team(scene, second, 1);
        assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, first, own),
                         REFUSED_NO_RACE_TEAMS);
        sandbox_destroy(scene);
    }
}

TEST(sv_pauseable_lets_a_tee_at_rest_leave_the_world_while_its_clock_runs) {
    Sandbox *scene = running(track(NULL));
    scene_await(scene, EVENT_LAP_START, 1);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 0, STANCE_GHOST), REFUSED_NO_GHOSTS);
    sandbox_destroy(scene);

    scene = running(track("sv_pauseable 1"));
    scene_await(scene, EVENT_LAP_START, 1);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 0, STANCE_GHOST), REFUSED_NOT_AT_REST);
    scene->inputs[0].move = 0;
    scene_run(scene, 0.5);
    assert_int_equal(scene_command(scene, COMMAND_STANCE, 0, STANCE_GHOST), COMMAND_DONE);
    assert_false(state_is_solid(sandbox_state(scene), 0));
    scene_run(scene, 10);
    scene_command(scene, COMMAND_STANCE, 0, STANCE_PLAYING);
    scene->inputs[0].move = 1;
    assert_near(finish_time(scene), 10.5 + TRACK_SECONDS, 0.1);
}

TEST(sv_show_others_default_sends_the_tees_of_other_stages) {
    for (int32_t shows = 0; shows < 2; shows++) {
        TestNetwork *network = fixture_network(
            course_load(track(shows ? "sv_show_others_default 1" : NULL)), "race", 0, NULL);
        TestClient *watcher = fixture_client(network, "Ada", CLEAN_LINK);
        TestClient *other = fixture_client(network, "Bo", CLEAN_LINK);
        session_say(other->session, 0, CHANNEL_ALL, "/open");
        test_network_run(network, 1);
        const PlayerId id = test_client_player(other);
        assert_int_not_equal(test_network_state(network)->players[id].stage, MAIN_STAGE);
        assert_int_equal(model_tee(watcher->model, id) != NULL, shows);
        test_network_destroy(network);
    }
}

TEST(sv_freeze_delay_sets_the_freeze_in_every_zone) {
    Course *course = course_create("sv_freeze_delay 7");
    put(course, GAME, at(5, 5), FREEZE);
    put(course, TUNE, at(5, 5), 1, 68);
    Sandbox *scene = course_play(course);
    touch(scene, stand(scene, 0), 5, 5);
    assert_int_equal(sandbox_tee(scene, 0)->frozen, 7 * STEPS_PER_SECOND);
    sandbox_destroy(scene);
}

TEST(only_what_would_play_differently_is_listed) {
    Course *course =
        course_create("\nsv_kill_grenades 1\nsv_deepfly 0\ntune nonsense 3\ntune laser_damage "
                      "9\nsv_reset_pickups 0\nsv_team\ntune_zone 999 gravity 1");
    for (int32_t tile = 140; tile < 192; tile++) {
        put(course, FRONT, at(tile - 170, 9), (uint8_t)(tile == 144 || tile == 145 ? 5 : tile));
    }
    Map *map = course_load(course);
    assert_int_equal(map->unsupported.count, 0);
    assert_int_equal(map->marks.all.count, 0);
    map_destroy(map);

    map = course_load(course_create("sv_reset_pickups 1\ntune_zone 2 laser_reach 9000"));
    require(map->unsupported.count == 2);
    assert_string_equal(map->unsupported.items[0].text, "server setting: sv_reset_pickups 1");
    assert_string_equal(map->unsupported.items[1].text, "tuning past its limit: laser_reach 9000");
    map_destroy(map);
}

TEST(a_map_opens_without_a_layer_that_has_too_few_cells) {
    MapBuilder builder = playable(4);
    add_layer(&builder, SPEEDUP, (uint8_t[12]){3, 50, 28}, 12);
    add_layer(&builder, FRONT, (uint8_t[8]){AIR, 0, 0, 0, DEATH}, 8);
    Error error;
    Map *map = map_load(save(&builder), &error);
    require(map != NULL);
    assert_int_equal(map->marks.all.count + map->unsupported.count, 0);
    assert_int_equal(map->tiles[1], TILE_AIR);
    map_destroy(map);
}

TEST(a_damaged_layer_is_listed) {
    MapBuilder builder = playable(4);
    add_layer(&builder, TELE, (uint8_t[]){1, 26, 1, 27, 0, 0, 0, 0}, 8);
    builder.blocks[builder.block_starts[2] - 1] ^= 1;
    Error error;
    Map *map = map_load(save(&builder), &error);
    require(map != NULL && map->unsupported.count == 1);
    assert_string_equal(map->unsupported.items[0].text, "the damaged tele layer");
    map_destroy(map);
}

TEST(a_covered_spawn_never_keeps_a_map_from_opening) {
    MapBuilder builder = playable(4);
    add_row(&builder, FRONT, (uint8_t[]){DEATH, AIR, AIR, AIR});
    Error error;
    Map *map = map_load(save(&builder), &error);
    require(map != NULL);
    assert_int_equal(map->spawns.items[0].x / TILE_SIZE, 1);
    map_destroy(map);

    builder = playable(4);
    add_row(&builder, FRONT, (uint8_t[]){DEATH, DEATH, AIR, AIR});
    map = map_load(save(&builder), &error);
    require(map != NULL && map->unsupported.count == 1);
    assert_contains(map->unsupported.items[0].text, "spawns inside");
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timed_switch_lasts_its_delay_and_a_tick_after_the_last_touch),
        cmocka_unit_test(switch_open_holds_for_each_team_and_each_new_start),
        cmocka_unit_test(penalties_and_bonuses_count_once_for_each_entry_and_never_below_zero),
        cmocka_unit_test(a_penalty_is_the_whole_teams),
        cmocka_unit_test(an_unlocked_team_goes_on_without_a_member_who_drops_out),
        cmocka_unit_test(a_start_without_a_finish_starts_no_lap),
        cmocka_unit_test(sv_team_0_allows_no_race_teams),
        cmocka_unit_test(sv_team_2_kills_whoever_starts_without_a_team_of_two),
        cmocka_unit_test(sv_team_3_makes_everyone_a_team_of_one),
        cmocka_unit_test(sv_pauseable_lets_a_tee_at_rest_leave_the_world_while_its_clock_runs),
        cmocka_unit_test(sv_show_others_default_sends_the_tees_of_other_stages),
        cmocka_unit_test(sv_freeze_delay_sets_the_freeze_in_every_zone),
        cmocka_unit_test(only_what_would_play_differently_is_listed),
        cmocka_unit_test(a_map_opens_without_a_layer_that_has_too_few_cells),
        cmocka_unit_test(a_damaged_layer_is_listed),
        cmocka_unit_test(a_covered_spawn_never_keeps_a_map_from_opening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
