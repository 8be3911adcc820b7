// A virtual X display for running the game. Each game gets its own, so that none takes another's
// keys.
#pragma once

#include "tests/support/process.h"

enum { SCREEN_WIDTH = 640, SCREEN_HEIGHT = 360 }; // the game's window fills it

typedef struct {
    Process *server;
    char display[32];            // as an assignment for env(1)
    const char *const *launcher; // words to run its programs through, such as nsenter; may be NULL
} Xvfb;

// Call it before entering a network namespace. Inside one, Xvfb does not see which display numbers
// are in use, and replaces the socket file of another test's display.
Xvfb xvfb_start(void);
Xvfb xvfb_start_sized(int32_t width, int32_t height);
void xvfb_stop(Xvfb *xvfb);

// Starts hookline there, with these flags.
#define GAME_START(xvfb, ...) game_start(xvfb, (const char *const[]){__VA_ARGS__, NULL})
Process *game_start(const Xvfb *xvfb, const char *const *flags);

// Runs xdotool there with these words, to its end.
#define XDOTOOL(xvfb, ...) xdotool(xvfb, (const char *const[]){__VA_ARGS__, NULL})
void xdotool(const Xvfb *xvfb, const char *const *words);

// Writes a map that is not shipped, and returns its path: a closed room whose two spawns are in
// sight of each other but beyond a hook's reach.
const char *corridor_map(void);
