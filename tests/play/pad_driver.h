// Drives a real game with virtual pads, beside the mouse and keys of its MenuDriver.
#pragma once

#include "tests/play/menu_driver.h"

typedef struct {
    MenuDriver menu;
    const char *script; // the file that the game's pads follow
    int32_t lines;
} PadDriver;

// Starts a game with these flags, and no pad plugged in. Stop it with menu_driver_quit.
#define PAD_DRIVER_START(screen, ...)                                                              \
    pad_driver_start(screen, (const char *const[]){"--log-controls", __VA_ARGS__, NULL})
PadDriver pad_driver_start(const Xvfb *screen, const char *const *flags);

// Pads count from 1. `command` is such as "plug", "tap a" or "axis leftx -1": see docs/testing.md.
// It returns once the game has acted on it.
void pad_driver_do(PadDriver *driver, int32_t pad, const char *command);

// Moves the focus to the control with that id, and presses A. `player` counts from 1, and says
// whose page it is on; a page that takes the whole screen is player 1's.
void pad_driver_choose(PadDriver *driver, int32_t pad, int32_t player, const char *id);
