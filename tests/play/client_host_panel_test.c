// The host panel on a real screen, with real clicks and keys, and by pad. Nothing here leaves
// loopback.
#include "tests/play/pad_driver.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

static const char LAB[] = BIN_DIR "/hookline-lab";

static void go_to(MenuDriver *driver, const char *control, const char *path) {
    menu_driver_click(driver, control);
    menu_driver_await_page(driver, path);
}

static void type_command(MenuDriver *driver, const char *line, const char *logged) {
    XDOTOOL(driver->screen, "type", line);
    PRESS(driver, "Return");
    menu_driver_await(driver, logged);
}

TEST(a_host_types_commands_and_is_asked_before_stopping) {
    Xvfb screen = xvfb_start();
    MenuDriver host = MENU_DRIVER_START(&screen, "--data-dir", scratch_path("host"), "--name",
                                        "Ada", "--play", "--bots", "0", "--fps", "20");
    char address[32];
    require(sscanf(menu_driver_await(&host, "listening on"), "listening on %31s", address) == 1);
    menu_driver_await_page(&host, "closed");
    Process *guest =
        PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "1", "--duration", "200");
    menu_driver_await(&host, "joined from");
    PRESS(&host, "Escape");
    menu_driver_await_page(&host, "/match");

    go_to(&host, "Host panel", "/match/host");
    go_to(&host, "Log", "/match/host/log");
    type_command(&host, "say one", "Ada ran: say one");
    type_command(&host, "say two", "Ada ran: say two");

    go_to(&host, "back", "/match");
    go_to(&host, "Quit", "/match/quit");
    PRESS(&host, "Return");
    menu_driver_await_page(&host, "/match");
    go_to(&host, "Leave", "/match/stop");
    assert_null(strstr(process_log(host.game), " left: "));
    go_to(&host, "Stop the game", "/play");

    menu_driver_quit(&host);
    process_destroy(guest);
    xvfb_stop(&screen);
}

static void choose(PadDriver *driver, const char *control, const char *logged) {
    pad_driver_choose(driver, 1, 1, control);
    menu_driver_await(&driver->menu, logged);
}

TEST(a_pad_alone_runs_the_panel) {
    Xvfb screen = xvfb_start();
    PadDriver host = PAD_DRIVER_START(&screen, "--data-dir", scratch_path("pad"), "--name", "Ada",
                                      "--play", "--mode", "tdm", "--page", "/match/host");
    menu_driver_await_page(&host.menu, "/match/host");
    pad_driver_do(&host, 1, "plug");
    choose(&host, "Friendly fire", "Ada ran: set");
    choose(&host, "Players", "/match/host/players");
    choose(&host, "Shuffle teams", "Ada ran: shuffle");
    choose(&host, "Spectates: Ada", "spectators");
    choose(&host, "Rotation", "/match/host/rotation");
    choose(&host, "anvil", "Ada ran: rotation add");
    menu_driver_await(&host.menu, "remove 2");
    choose(&host, "remove 2", "Ada ran: rotation remove 2");
    menu_driver_quit(&host.menu);
    xvfb_stop(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_types_commands_and_is_asked_before_stopping),
        cmocka_unit_test(a_pad_alone_runs_the_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
