// One line of text to edit. It takes typing whenever it has the focus, and a pad gets a keyboard on
// the screen.
#pragma once

#include "client/ui/ui.h"

typedef struct {
    char *text; // must not move while the page shows
    size_t size;
    const char *hint; // shown while it is empty
    bool secret;
} TextBox;

// Returns whether Enter was pressed in it.
bool ui_text_box(Ui *ui, Rect area, TextBox box);

// Call after the page's controls: it covers them while a pad is typing.
void ui_screen_keyboard(Ui *ui);
