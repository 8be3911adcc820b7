// A guest's own pages. They show in a part of the screen and follow one pad, so that several
// guests can use theirs at once.
#pragma once

#include "client/screens/page_runner.h"

// Zero it and set the stack's tables. It must not move once it has been used.
typedef struct {
    PageStack pages;
    Ui ui;
    PageRunner runner;
    bool has_run; // in the last frame; until then the pad's events are not the menu's
} GuestMenu;

void guest_menu_release(GuestMenu *menu);

// For a screen's `events`. The owner's stack is the menu's own, here and below.
void guest_menu_load(GuestMenu *menu, const EventsPipe *pipe, PageOwner owner);

// For a screen's `input`, after its own page. `area` is in pixels. It opens the guest's page while
// they are choosing, and closes all pages once they or their pad have gone.
void guest_menu_run(GuestMenu *menu, const InputPipe *pipe, Rect area, PageOwner owner);
