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
    ChatInput input;                  // the console shows while this is open
    ConsoleLine lines[CONSOLE_LINES]; // a ring buffer
    int32_t written, scrolled;        // in lines
    float slide;                      // from 0 (hidden) to 1 (fully open)
} ConsoleOverlay;

// It must not move until its listener is detached.
void console_overlay_init(ConsoleOverlay *console, EventBus *bus);

// As chat_input_read, but it stays open after Enter. The wheel and Page Up and Down scroll.
const char *console_overlay_read(ConsoleOverlay *console, const SDL_Event *event,
                                 const Model *model);

void console_overlay_update(ConsoleOverlay *console, float dt);
void console_overlay_draw(const ConsoleOverlay *console, const UiPainter *painter, Seconds time);

// Where the line is typed, in UI units.
Rect console_overlay_field(const UiPainter *painter);
