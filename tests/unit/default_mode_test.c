// Which mode a map is played in, with and without one that is named.
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_race_map_starts_as_a_race_unless_a_mode_is_named),
        cmocka_unit_test(each_map_of_a_rotation_has_its_own_default),
        cmocka_unit_test(commands_that_name_no_mode_leave_it_to_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
