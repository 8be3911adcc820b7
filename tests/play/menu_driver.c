#include "tests/play/menu_driver.h"

#include "shared/base/clock.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Seconds TIMEOUT = 60;

const char *menu_driver_await(MenuDriver *driver, const char *text) {
    const Seconds deadline = clock_now() + TIMEOUT;
    while (strstr(process_log(driver->game) + driver->read, text) == NULL &&
           process_is_running(driver->game) && clock_now() < deadline) {
        clock_sleep_until(clock_now() + 0.01);
    }
    const char *log = process_log(driver->game);
    assert_contains(log + driver->read, text);
    const char *found = strstr(log + driver->read, text);
    driver->read = (size_t)(found - log) + strlen(text);
    return found;
}

void menu_driver_await_page(MenuDriver *driver, const char *path) {
    char line[128];
    snprintf(line, sizeof line, "menu: %s\n", path);
    menu_driver_await(driver, line);
}

// The page logs its controls again whenever they move, so the last line counts.
void menu_driver_click(MenuDriver *driver, const char *id) {
    const char *log = process_log(driver->game);
    MenuDriver search = *driver;
    for (const char *page = log; (page = strstr(page, "menu: ")) != NULL; page++) {
        search.read = (size_t)(page - log);
    }
    char line[128];
    snprintf(line, sizeof line, "control \"%s\" at ", id);
    const char *found = menu_driver_await(&search, line);
    for (const char *later; (later = strstr(found + 1, line)) != NULL;) {
        found = later;
    }
    char x[16];
    char y[16];
    require(sscanf(found + strlen(line), "%15s %15s", x, y) == 2);
    XDOTOOL(driver->screen, "mousemove", x, y, "click", "1");
}

void menu_driver_quit(MenuDriver *driver) {
    process_signal(driver->game, SIGTERM);
    assert_int_equal(process_await_exit(driver->game), EXIT_DONE);
    process_destroy(driver->game);
}
