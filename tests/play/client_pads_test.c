// The game as a program, played by pads alone.
#include "tests/play/pad_driver.h"
#include "tests/support/check.h"

#include <stdlib.h>
#include <string.h>

TEST(guests_choose_at_once_enter_only_then_and_are_remembered) {
    Xvfb screen = xvfb_start();
    PadDriver driver = PAD_DRIVER_START(&screen, "--name", "Ada");
    MenuDriver *menu = &driver.menu;
    for (int32_t pad = 1; pad <= 3; pad++) {
        pad_driver_do(&driver, pad, "plug");
    }
    pad_driver_choose(&driver, 1, 1, "Split screen");
    pad_driver_do(&driver, 2, "tap a");
    pad_driver_do(&driver, 3, "tap a");
    pad_driver_choose(&driver, 2, 2, "Type a name");
    pad_driver_choose(&driver, 3, 3, "Type a name");
    pad_driver_choose(&driver, 2, 2, "H");
    pad_driver_choose(&driver, 3, 3, "J");
    pad_driver_choose(&driver, 2, 2, "j");
    pad_driver_do(&driver, 2, "tap start");
    pad_driver_do(&driver, 2, "tap a");
    pad_driver_choose(&driver, 1, 1, "Play with bots");
    menu_driver_await(menu, "Hj joined");
    assert_null(strstr(process_log(menu->game), "Ada 3"));

    // The third player goes on choosing in their own view, while the second uses their menu.
    pad_driver_do(&driver, 2, "tap start");
    pad_driver_choose(&driver, 2, 2, "Leave");
    menu_driver_await(menu, "Hj left");
    pad_driver_choose(&driver, 3, 3, "Hj");
    pad_driver_do(&driver, 3, "tap a");
    menu_driver_await(menu, "Hj joined");
    menu_driver_quit(menu);
    char *settings = PROCESS_RUN("cat", scratch_path("data/settings.json"));
    assert_contains(settings, "\"Hj\"");
    free(settings);
    xvfb_stop(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(guests_choose_at_once_enter_only_then_and_are_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
