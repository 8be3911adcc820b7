// A host and the players are told what their map holds that the game leaves out.
#include "shared/base/log.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/transcript.h"

#include <string.h>

#define OPENING "The map sketch may not play as intended. Not supported: "

static TestNetwork *open_and_join(Map *map, Transcript *transcript) {
    while (log_take_alert(&(Error){""})) {
    }
    TestNetwork *network = mod_fixture_network("\"bots\": 0", map, (ServerServices){0});
    transcript_follow(transcript, test_network_add_client(network, "Ada", "", CLEAN_LINK));
    test_network_run(network, 1.5);
    return network;
}

TEST(the_host_and_whoever_joins_are_told_and_text_stays_text) {
    Map *map = fixture_arena_map();
    map_note_unsupported(map, "%s", "server setting: say %s%n\n/kill");
    map_note_unsupported(map, "tile 250");
    Transcript transcript;
    TestNetwork *network = open_and_join(map, &transcript);
    Error alert;
    require(log_take_alert(&alert));
    assert_contains(alert.text, OPENING "server setting: say %s%n");
    assert_contains(alert.text, "/kill; tile 250");
    assert_null(strchr(alert.text, '\n'));
    assert_int_equal(count_in(transcript.text, alert.text), 1);
    test_network_destroy(network);
}

TEST(a_change_of_map_tells_them_in_one_line_and_the_log_has_the_rest) {
    Transcript transcript;
    TestNetwork *network = open_and_join(fixture_arena_map(), &transcript);
    assert_false(log_take_alert(&(Error){""}));
    assert_int_equal(count_in(transcript.text, "supported"), 0);
    Map *map = fixture_arena_map();
    for (int32_t i = 1; i <= 5; i++) {
        map_note_unsupported(map, "%0190d", i);
    }
    take_log();
    server_replace_map(network->server, 0, map);
    test_network_run(network, 1.5);
    assert_int_equal(count_in(transcript.text, OPENING), 1);
    assert_contains(transcript.text, "001; and 4 more\n");
    assert_int_equal(count_in(take_log(), "also not supported in sketch"), 4);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_and_whoever_joins_are_told_and_text_stays_text),
        cmocka_unit_test(a_change_of_map_tells_them_in_one_line_and_the_log_has_the_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
