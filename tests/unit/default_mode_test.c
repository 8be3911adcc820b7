// Which mode a map is played in, with and without one that is named.
#include "client/model/race/seat_race.h"
#include "shared/base/text.h"
#include "shared/map/map_finalise.h"
#include "shared/map/tiled/tiled_write.h"
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/transcript.h"

#include <stdio.h>

static TestNetwork *open_with(const char *config_members, Map *map) {
    return mod_fixture_network(config_members, map, (ServerServices){0});
}

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 0.2);
}

// `expected` is such as "race on brook".
static void assert_playing(TestNetwork *network, const char *expected) {
    const ServerInfo info = server_info(network->server);
    char played[256];
    snprintf(played, sizeof played, "%s on %s", info.mode, info.map);
    assert_string_equal(played, expected);
}

static void assert_starts(const char *config_members, Map *map, const char *expected) {
    TestNetwork *network = open_with(config_members, map);
    assert_playing(network, expected);
    test_network_destroy(network);
}

TEST(a_race_map_starts_as_a_race_unless_a_mode_is_named) {
    assert_starts("\"map\": \"brook\"", NULL, "race on brook");
    assert_starts("\"map\": \"brook\", \"mod\": \"weather\"", NULL, "race on brook");
    assert_starts("\"map\": \"brook\", \"mode\": \"dm\"", NULL, "dm on brook");
    assert_starts("\"map\": \"brook\", \"mod\": \"gungame\"", NULL, "gungame on brook");
    assert_starts("\"rotation\": \"brook:tdm\"", NULL, "tdm on brook");
    assert_starts("\"map\": \"ravine\"", NULL, "dm on ravine");
    assert_starts("\"bots\": 0", NULL, "dm on quarry");
}

TEST(each_map_of_a_rotation_has_its_own_default) {
    TestNetwork *network = open_with("\"rotation\": \"anvil,brook\", \"score-limit\": 7", NULL);
    assert_playing(network, "dm on anvil");
    test_network_state(network)->stages[MAIN_STAGE].matches = 1;
    test_network_run(network, 0.2);
    assert_playing(network, "race on brook");
    test_client_say(fixture_client(network, "Ada", CLEAN_LINK), "/vote map anvil");
    assert_playing(network, "dm on anvil");
    assert_int_equal(server_world(network->server)->rules.score_limit, 7);
    command(network, "map tandem");
    assert_playing(network, "race on tandem");
    command(network, "set mode tdm");
    command(network, "map brook");
    assert_playing(network, "tdm on brook");
    test_network_destroy(network);
}

TEST(commands_that_name_no_mode_leave_it_to_the_map) {
    TestNetwork *network = open_with("\"mod\": \"gungame\"", NULL);
    command(network, "mod gungame off");
    assert_playing(network, "dm on quarry");
    command(network, "set map brook");
    assert_playing(network, "race on brook");
    command(network, "set map anvil");
    assert_playing(network, "dm on anvil");
    command(network, "mode tdm");
    command(network, "set map brook");
    assert_playing(network, "tdm on brook");
    command(network, "map tandem");
    assert_playing(network, "race on tandem");
    test_network_destroy(network);
}

typedef enum { TILED, CLASSIC } Format;

// It has a pair of flags, or none.
static Map *freeze_map(Format format, bool has_flags) {
    Map *map = fixture_arena_map();
    map->tiles[map_cell(map, 2, 2)] = TILE_FREEZE;
    map->flags.count = has_flags ? map->flags.count : 0;
    map->settings.ddnet_rules = format == CLASSIC;
    map_finalise(map);
    return map;
}

TEST(a_classic_freeze_map_without_flags_starts_as_free_play) {
    assert_starts("\"bots\": 0", freeze_map(CLASSIC, false), "race on sketch");
    assert_starts("\"bots\": 0", freeze_map(CLASSIC, true), "dm on sketch");
    assert_starts("\"bots\": 0", freeze_map(TILED, false), "dm on sketch");
    assert_starts("\"mode\": \"tdm\"", freeze_map(CLASSIC, false), "tdm on sketch");
    assert_starts("\"mode\": \"race\"", freeze_map(TILED, true), "race on sketch");
    Map *map = fixture_hall_map(20);
    map->settings.ddnet_rules = 1;
    assert_false(mode_fits(mode_named("race"), map) || map_default_mode(map)->race);
    fixture_add_mark(map, 5, 5, 5, 5, (Mark){.kind = MARK_JETPACK});
    assert_starts("\"bots\": 0", map, "race on hall");
}

TEST(a_tiled_arena_with_a_freeze_tile_is_not_raced_because_the_last_map_was) {
    Map *map = freeze_map(TILED, false);
    const char *path = scratch_path("icy.tmj");
    Error error;
    require(tiled_write(map, path, EXISTING_REPLACED, &error));
    map_destroy(map);
    char line[PATH_SIZE] = "";
    text_append(line, sizeof line, "map %s", path);
    TestNetwork *network = open_with("\"mode\": \"dm\"", NULL);
    command(network, "map brook");
    command(network, line);
    assert_playing(network, "dm on icy");
    command(network, "mode race");
    assert_playing(network, "race on icy");
    command(network, "mode lms");
    assert_playing(network, "lms on icy");
    test_network_destroy(network);
}

TEST(free_play_freezes_and_times_nothing) {
    Map *map = freeze_map(CLASSIC, false);
    TestNetwork *network = open_with("\"bots\": 4", map);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    assert_int_equal(server_info(network->server).bots, 0);
    assert_true(ada->model->map->has_freeze);
    assert_false(seat_is_racing(ada->model, 0));
    fixture_place_tee(ada, 2.5 * TILE_SIZE, 2.5 * TILE_SIZE);
    test_network_run(network, 0.2);
    assert_true(test_network_state(network)->tees[test_client_player(ada)].frozen > 0);
    test_client_say(ada, "/open");
    assert_int_equal(test_network_state(network)->players[test_client_player(ada)].stage, 1);
    test_network_destroy(network);
}

TEST(the_tutorials_map_is_an_arena_where_others_can_join_and_no_vote_leads_to_it) {
    assert_starts("\"map\": \"tutorial\"", NULL, "dm on tutorial");
    assert_starts("\"map\": \"tutorial\", \"mode\": \"ctf\"", NULL, "ctf on tutorial");
    TestNetwork *network = open_with("\"rotation\": \"tutorial,anvil\", \"bots\": 2", NULL);
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    assert_playing(network, "dm on tutorial");
    test_network_state(network)->stages[MAIN_STAGE].matches = 1;
    test_network_run(network, 1);
    assert_playing(network, "dm on anvil");
    test_client_say(ada, "/vote map tutorial");
    test_network_run(network, 1);
    assert_playing(network, "dm on anvil");
    command(network, "map tutorial");
    assert_playing(network, "dm on tutorial");
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_race_map_starts_as_a_race_unless_a_mode_is_named),
        cmocka_unit_test(each_map_of_a_rotation_has_its_own_default),
        cmocka_unit_test(commands_that_name_no_mode_leave_it_to_the_map),
        cmocka_unit_test(a_classic_freeze_map_without_flags_starts_as_free_play),
        cmocka_unit_test(a_tiled_arena_with_a_freeze_tile_is_not_raced_because_the_last_map_was),
        cmocka_unit_test(free_play_freezes_and_times_nothing),
        cmocka_unit_test(
            the_tutorials_map_is_an_arena_where_others_can_join_and_no_vote_leads_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
