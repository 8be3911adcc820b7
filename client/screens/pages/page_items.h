// The widgets of a page that a server or a mod has laid out.
#pragma once

#include "client/screens/page.h"

// Returns the button or the row that was chosen, or NULL.
const PageItem *page_items_run(const PageContext *context, Rect area, const PageItem *items,
                               int32_t count);

typedef struct {
    const ModManifest *manifest;
    int32_t slot; // or OWN_MOD
    const PageItem *items;
    int32_t count;
} ModPageItems;

// The whole body of a mod's page. It says whose the page is, and its buttons go only to that mod.
void page_items_run_for_mod(const PageContext *context, Rect body, ModPageItems page);
