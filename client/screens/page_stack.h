// The pages that a screen has open, so that Back can retrace them.
#pragma once

#include "client/screens/page.h"

enum { MAX_OPEN_PAGES = 8 };

typedef const Page *const *PageTable; // it ends with NULL

struct PageStack {
    PageTable tables[2]; // the pages that it can open
    int32_t min_depth;   // how many at the bottom cannot be closed
    const Page *pages[MAX_OPEN_PAGES];
    char names[MAX_OPEN_PAGES][PAGE_NAME_SIZE]; // as PageContext.name
    int32_t count;
};

// NULL if there is none. "/" and "/settings" stand for the first page under them.
const Page *page_table_find(PageTable table, const char *path);

// Whether its path goes on with a name, as in /server/welcome.
bool page_takes_name(const Page *page);

// NULL if none is open.
const Page *page_stack_top(const PageStack *stack);

// As PageContext.name. `stack` may be NULL.
const char *page_stack_top_name(const PageStack *stack);

// The path must be in one of the tables. A page that is already open is gone back to.
void page_stack_open(PageStack *stack, const char *path);

// Takes the top page's place.
void page_stack_replace(PageStack *stack, const char *path);

// Returns whether there was a page that can be closed.
bool page_stack_back(PageStack *stack);

// During a match, this returns to play.
void page_stack_close_all(PageStack *stack);

// A button that opens a page.
void page_link(const PageContext *context, Rect area, const char *label, const char *path);
