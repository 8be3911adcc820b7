// Real keys on a real screen. The game is stopped while they are typed, so one frame gets them all.
#include "tests/play/menu_driver.h"
#include "tests/support/check.h"

#include <signal.h>

#define TEST_ON_SCREEN(name) static void name(void **screen)

static MenuDriver start_playing(const Xvfb *screen) {
    MenuDriver visitor = {screen,
                          .game = GAME_START(screen, "--play", "--bots", "0", "--name", "Ada")};
    menu_driver_await(&visitor, "playing dm");
    menu_driver_await_page(&visitor, "closed");
    CLICK(&visitor, AT_PLAY);
    return visitor;
}

TEST_ON_SCREEN(letters_right_behind_the_chat_key_are_kept_without_it) {
    MenuDriver visitor = start_playing(*screen);
    process_signal(visitor.game, SIGSTOP);
    PRESS(&visitor, "t", "t", "o", "p", "Return", "t", "h", "a", "t", "Return");
    process_signal(visitor.game, SIGCONT);
    menu_driver_await(&visitor, "Ada: top\n");
    menu_driver_await(&visitor, "Ada: hat\n");
    menu_driver_quit(&visitor);
}

TEST_ON_SCREEN(keys_right_behind_the_one_that_closes_the_menu_reach_the_match) {
    MenuDriver visitor = start_playing(*screen);
    PRESS(&visitor, "Escape");
    menu_driver_await_page(&visitor, "/match");
    process_signal(visitor.game, SIGSTOP);
    PRESS(&visitor, "Escape", "t", "h", "i", "Return");
    process_signal(visitor.game, SIGCONT);
    menu_driver_await(&visitor, "Ada: hi\n");
    menu_driver_quit(&visitor);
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
