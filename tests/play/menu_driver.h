// Drives the game's menus with real clicks and keys, and follows them in its log.
#pragma once

#include "tests/play/xvfb.h"

// Where things are on a test's screen, for CLICK. No test knows more of the layout than this.
#define AT_PLAY "165", "132"
#define AT_JOIN "165", "186"
#define AT_HOST "165", "231"
#define AT_FIRST_SERVER "300", "110"
#define AT_START "500", "313"

#define CLICK(driver, at) XDOTOOL((driver)->screen, "mousemove", at, "click", "1")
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

// Asks the game to stop, expects it to exit cleanly, and frees it.
void menu_driver_quit(MenuDriver *driver);
