#include "tests/play/menu_driver.h"

#include "shared/base/clock.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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
ScreenPoint menu_driver_find(const MenuDriver *driver, const char *id) {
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
    char *rest = NULL;
    const int32_t x = (int32_t)strtol(found + strlen(line), &rest, 10);
    return (ScreenPoint){x, (int32_t)strtol(rest, NULL, 10)};
}

void menu_driver_click_at(const MenuDriver *driver, ScreenPoint point) {
    char x[16];
    char y[16];
    snprintf(x, sizeof x, "%d", point.x);
    snprintf(y, sizeof y, "%d", point.y);
    XDOTOOL(driver->screen, "mousemove", x, y, "click", "1");
}

void menu_driver_click(MenuDriver *driver, const char *id) {
    menu_driver_click_at(driver, menu_driver_find(driver, id));
}

void menu_driver_await_scroll_bar(MenuDriver *driver, const char *control) {
    char line[128];
    snprintf(line, sizeof line, "control \"%s\" at ", control);
    menu_driver_await(driver, line);
    menu_driver_await(driver, line);
}

void menu_driver_scroll_and_click(MenuDriver *driver, const char *control, int32_t y) {
    char x[16];
    snprintf(x, sizeof x, "%d", menu_driver_find(driver, control).x);
    char moved[128];
    snprintf(moved, sizeof moved, "control \"%s\" at %s ", control, x);
    while (menu_driver_find(driver, control).y > y) {
        MenuDriver later = *driver;
        later.read = strlen(process_log(driver->game));
        XDOTOOL(driver->screen, "mousemove", x, "180", "click", "5");
        menu_driver_await(&later, moved);
    }
    menu_driver_click(driver, control);
}

PageText menu_driver_text(const MenuDriver *driver) {
    static const char PREFIX[] = "page text: ";
    const char *last = "";
    for (const char *at = process_log(driver->game);
         (at = strstr(at, PREFIX)) != NULL && strchr(at, '\n') != NULL; at++) {
        last = at + strlen(PREFIX);
    }
    PageText page;
    snprintf(page.text, sizeof page.text, "%.*s", (int)strcspn(last, "\n"), last);
    return page;
}

PageText menu_driver_await_text(const MenuDriver *driver, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const Seconds deadline = clock_now() + TIMEOUT;
    PageText page = menu_driver_text(driver);
    while (strstr(page.text, text) == NULL && process_is_running(driver->game) &&
           clock_now() < deadline) {
        clock_sleep_until(clock_now() + 0.01);
        page = menu_driver_text(driver);
    }
    assert_contains(page.text, text);
    return page;
}

void menu_driver_quit(MenuDriver *driver) {
    process_signal(driver->game, SIGTERM);
    assert_int_equal(process_await_exit(driver->game), EXIT_DONE);
    process_destroy(driver->game);
}
