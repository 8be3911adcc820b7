// The console that drops down over a match: an administrator's commands, and the server's answers.
#pragma once

#include "input/composer.h"
#include "session/bus.h"
#include "view/hud/pen.h"

enum { TERMINAL_LINES = 256 };

typedef struct {
    char text[CHAT_SIZE];
    bool typed; // by the player
} TerminalLine;

typedef struct {
    Listener listener;
    Composer composer;                  // the terminal shows while this is open
    TerminalLine lines[TERMINAL_LINES]; // a ring
    int32_t written, scrolled;          // in lines
    float drop;                         // from 0, out of sight, to 1
} Terminal;

// It must stay put until its listener is detached.
void terminal_init(Terminal *terminal, Bus *bus);

// As composer_read, but it stays open after Enter. The wheel and Page Up and Down scroll.
const char *terminal_read(Terminal *terminal, const SDL_Event *event, const Model *model);

void terminal_update(Terminal *terminal, float dt);
void terminal_draw(const Terminal *terminal, const Pen *pen, Seconds time);

// Where the line is typed, in the pen's units.
Rect terminal_field(const Pen *pen);
