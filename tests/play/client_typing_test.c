// Real keys on a real screen. The game is stopped while they are typed, so one frame gets them all.
#include "tests/play/menu_driver.h"
#include "tests/support/check.h"

#include <signal.h>

#define TEST_ON_SCREEN(name) static void name(void **screen)

static MenuDriver start_playing(const Xvfb *screen) {
    MenuDriver driver = {screen,
                         .game = GAME_START(screen, "--play", "--bots", "0", "--name", "Ada")};
    menu_driver_await(&driver, "playing dm");
    menu_driver_await_page(&driver, "closed");
    XDOTOOL(screen, "mousemove", "100", "100", "click", "1"); // anywhere, for the keyboard focus
    return driver;
}

TEST_ON_SCREEN(letters_right_behind_the_chat_key_are_kept_without_it) {
    MenuDriver driver = start_playing(*screen);
    process_signal(driver.game, SIGSTOP);
    PRESS(&driver, "t", "t", "o", "p", "Return", "t", "h", "a", "t", "Return");
    process_signal(driver.game, SIGCONT);
    menu_driver_await(&driver, "Ada: top\n");
    menu_driver_await(&driver, "Ada: hat\n");
    menu_driver_quit(&driver);
}

TEST_ON_SCREEN(keys_right_behind_the_one_that_closes_the_menu_reach_the_match) {
    MenuDriver driver = start_playing(*screen);
    PRESS(&driver, "Escape");
    menu_driver_await_page(&driver, "/match");
    process_signal(driver.game, SIGSTOP);
    PRESS(&driver, "Escape", "t", "h", "i", "Return");
    process_signal(driver.game, SIGCONT);
    menu_driver_await(&driver, "Ada: hi\n");
    menu_driver_quit(&driver);
}

int main(void) {
    Xvfb screen = xvfb_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(letters_right_behind_the_chat_key_are_kept_without_it, &screen),
        cmocka_unit_test_prestate(keys_right_behind_the_one_that_closes_the_menu_reach_the_match,
                                  &screen),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    xvfb_stop(&screen);
    return failures;
}
