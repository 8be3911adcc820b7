// Lines that show for a few seconds, one after another.
#pragma once

#include "net/message.h"
#include "view/hud/pen.h"

enum { MAX_TOASTS = 8 };

// A zeroed one is empty.
typedef struct {
    char lines[MAX_TOASTS][CHAT_SIZE];
    int32_t count;
    Seconds since; // when the first began to show; 0 if it has not
} Toasts;

// It is logged too. With too many waiting, that is all.
void toasts_add(Toasts *toasts, const char *text);

// Over a page they keep to the top, and over the HUD to the bottom.
void toasts_draw(Toasts *toasts, const Pen *pen, bool over_page, Seconds now);
