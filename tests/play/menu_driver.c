#include "tests/play/menu_driver.h"

#include "shared/base/clock.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Seconds PATIENCE = 60;

const char *menu_driver_await(MenuDriver *visitor, const char *text) {
    const Seconds deadline = clock_now() + PATIENCE;
    while (strstr(process_log(visitor->game) + visitor->read, text) == NULL &&
           process_is_running(visitor->game) && clock_now() < deadline) {
        clock_sleep_until(clock_now() + 0.01);
    }
    const char *log = process_log(visitor->game);
    assert_contains(log + visitor->read, text);
    const char *found = strstr(log + visitor->read, text);
    visitor->read = (size_t)(found - log) + strlen(text);
    return found;
}

void menu_driver_await_page(MenuDriver *visitor, const char *path) {
    char line[128];
    snprintf(line, sizeof line, "menu: %s\n", path);
    menu_driver_await(visitor, line);
}

void menu_driver_quit(MenuDriver *visitor) {
    process_signal(visitor->game, SIGTERM);
    assert_int_equal(process_await_exit(visitor->game), EXIT_DONE);
    process_destroy(visitor->game);
}
