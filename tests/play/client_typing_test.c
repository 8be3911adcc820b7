// Real keys on a real screen. The game is stopped while they are typed, so one frame gets them all.
#include "support/check.h"
#include "visitor.h"

#include <signal.h>

#define TEST_ON_SCREEN(name) static void name(void **screen)

static Visitor start_playing(const Xvfb *screen) {
    Visitor visitor = {screen,
                       .game = GAME_START(screen, "--play", "--bots", "0", "--name", "Ada")};
    visitor_await(&visitor, "playing dm");
    visitor_await_page(&visitor, "closed");
    CLICK(&visitor, AT_PLAY);
    return visitor;
}

TEST_ON_SCREEN(letters_right_behind_the_chat_key_are_kept_without_it) {
    Visitor visitor = start_playing(*screen);
    process_signal(visitor.game, SIGSTOP);
    PRESS(&visitor, "t", "t", "o", "p", "Return", "t", "h", "a", "t", "Return");
    process_signal(visitor.game, SIGCONT);
    visitor_await(&visitor, "Ada: top\n");
    visitor_await(&visitor, "Ada: hat\n");
    visitor_quit(&visitor);
}

TEST_ON_SCREEN(keys_right_behind_the_one_that_closes_the_menu_reach_the_match) {
    Visitor visitor = start_playing(*screen);
    PRESS(&visitor, "Escape");
    visitor_await_page(&visitor, "/match");
    process_signal(visitor.game, SIGSTOP);
    PRESS(&visitor, "Escape", "t", "h", "i", "Return");
    process_signal(visitor.game, SIGCONT);
    visitor_await(&visitor, "Ada: hi\n");
    visitor_quit(&visitor);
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
