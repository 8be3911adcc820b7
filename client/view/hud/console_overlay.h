// The console that drops down over a match: an administrator's commands, and the server's answers.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/ui/ui_painter.h"
#include "client/view/hud/chat_input.h"

enum { CONSOLE_LINES = 256 };

typedef struct {
    char text[CHAT_SIZE];
    bool typed; // by the player
} ConsoleLine;

typedef struct {
    Listener listener;
    ChatInput input;                  // the terminal shows while this is open
    ConsoleLine lines[CONSOLE_LINES]; // a ring
    int32_t written, scrolled;        // in lines
    float slide;                      // from 0, out of sight, to 1
} ConsoleOverlay;

// It must stay put until its listener is detached.
void console_overlay_init(ConsoleOverlay *terminal, EventBus *bus);

// As chat_input_read, but it stays open after Enter. The wheel and Page Up and Down scroll.
const char *console_overlay_read(ConsoleOverlay *terminal, const SDL_Event *event,
                                 const Model *model);

void console_overlay_update(ConsoleOverlay *terminal, float dt);
void console_overlay_draw(const ConsoleOverlay *terminal, const UiPainter *painter, Seconds time);

// Where the line is typed, in the pen's units.
Rect console_overlay_field(const UiPainter *painter);
