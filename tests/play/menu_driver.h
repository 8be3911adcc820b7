// Drives a game's menus with real clicks and keys, and follows them in its log.
#pragma once

#include "tests/play/xvfb.h"

// Starts a game that can be driven.
#define MENU_DRIVER_START(screen, ...)                                                             \
    ((MenuDriver){screen, .game = GAME_START(screen, "--log-controls", __VA_ARGS__)})

#define PRESS(driver, ...) XDOTOOL((driver)->screen, "key", __VA_ARGS__)

typedef struct {
    const Xvfb *screen;
    Process *game;
    size_t read; // how much of the log has been awaited
} MenuDriver;

// Waits until the log holds `text` after whatever was last awaited, and returns the log from there.
const char *menu_driver_await(MenuDriver *driver, const char *text);

// Waits for a page to show; "closed" for none.
void menu_driver_await_page(MenuDriver *driver, const char *path);

// Clicks the control with that id, on the page that shows.
void menu_driver_click(MenuDriver *driver, const char *id);

// Waits for that control, and returns its centre, which may be scrolled out of sight.
typedef struct {
    int32_t x, y;
} ScreenPoint;
ScreenPoint menu_driver_find(const MenuDriver *driver, const char *id);

void menu_driver_click_at(const MenuDriver *driver, ScreenPoint point);

// A list gets its scroll bar in its second frame, which moves its controls.
void menu_driver_await_scroll_bar(MenuDriver *driver, const char *control);

// Turns the wheel over the control's column until it is above `y`, and clicks it.
void menu_driver_scroll_and_click(MenuDriver *driver, const char *control, int32_t y);

// The labels that the page shows now, as "| one | two | ". It needs --log-text.
typedef struct {
    char text[2048];
} PageText;
PageText menu_driver_text(const MenuDriver *driver);

// Waits until they hold this text, and returns them.
PageText menu_driver_await_text(const MenuDriver *driver, const char *format, ...)
    PRINTF_LIKE(2, 3);

// Asks the game to stop, expects it to exit cleanly, and frees it.
void menu_driver_quit(MenuDriver *driver);
