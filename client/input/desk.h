// A keyboard and a mouse, for one seat. All of its state follows from the events that it is given.
#pragma once

#include "graphics/geometry.h"
#include "input/bindings.h"
#include "input/intent.h"
#include "input/text_field.h"

typedef enum { DESK_PLAYING, DESK_CHATTING, DESK_HELP } DeskMode;

typedef struct {
    Bindings bindings;
    bool held[MAX_BINDINGS];
    DeskMode mode;
    bool focused;
    Vec2 pointer; // in window points. It stays put unless playing with focus, and so does the aim
    ChatChannel channel;
    TextField chat;
} Desk;

// It starts with focus, since without a window manager nothing ever says so.
Desk desk_start(const Bindings *bindings, Vec2 pointer);

Intent desk_read(Desk *desk, const SDL_Event *event);

bool desk_holds(const Desk *desk, Action action);

// Whether the pointer follows the mouse.
bool desk_is_live(const Desk *desk);

// Where a free camera should go, from -1 to 1 each way: by the keys, or by a pointer near the edge
// of `area`, which is in points.
Vec2 desk_pan(const Desk *desk, Rect area);
