// The game as a program, meeting a server whose key has changed.
#include "shared/base/folder.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

TEST(a_timed_run_fails_on_a_changed_key_every_time) {
    Xvfb screen = xvfb_start();
    char address[32];
    Process *server = SERVER_START(address, "--password", "sesame");
    char typed[64];
    snprintf(typed, sizeof typed, "LocalHost%s", strchr(address, ':'));
    char pins[256];
    snprintf(pins, sizeof pins, "{\"version\":1,\"servers\":{\"localhost%s\":\"%064d\"}}",
             strchr(address, ':'), 1);
    Error error;
    require(folder_create(scratch_path("data"), &error));
    scratch_file("data/known-servers.json", pins);
    for (int32_t i = 0; i < 2; i++) {
        Process *game = i == 0 ? GAME_START(&screen, "--connect", typed, "--duration", "200")
                               : GAME_START(&screen, "--connect", typed, "--duration", "200",
                                            "--password", "sesame");
        assert_int_equal(process_await_exit(game), EXIT_FAILED);
        assert_contains(process_log(game), "key has changed");
        process_destroy(game);
    }
    assert_null(strstr(process_log(server), "joined"));
    process_destroy(server);
    xvfb_stop(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timed_run_fails_on_a_changed_key_every_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
