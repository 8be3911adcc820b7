// Runs the one page that shows, which is the top screen's: its state, its sheet and the way back.
#pragma once

#include "client/screens/page_stack.h"
#include "client/screens/screen.h"

typedef struct {
    const Page *page;
    void *state;
} PageState;

// Set `ui`, and zero the rest.
struct PageRunner {
    Ui *ui;
    const Page *shown; // NULL while a match has the screen to itself
    char path[2 * TITLE_SIZE];
    void *state;
    Scroll scroll;
    Seconds opened_at;
    bool takes_text;
    LIST(PageState) states; // of every page that has been shown
};

// What a screen adds to its page's context.
typedef struct {
    PageStack *stack;
    void *screen;
    const MatchInfo *match;
    ModRunner *mods;
    Party *party;
    int32_t seat;
} PageOwner;

void page_runner_release(PageRunner *runner);

// The next page opens afresh, even if it is the one that shows.
void page_runner_reopen(PageRunner *runner);

// For a screen's `events`. It does nothing unless that is the top screen, and has a page.
void page_runner_load(const EventsPipe *pipe, const Page *page, PageOwner owner);

// For a screen's `input`, once it has given the Ui its events. `page` may be NULL.
void page_runner_run(const InputPipe *pipe, const Page *page, PageOwner owner);
