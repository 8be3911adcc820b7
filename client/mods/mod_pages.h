// The pages that a client part adds to the menu.
#pragma once

#include "client/mods/client_limits.h"
#include "shared/base/memory.h"
#include "shared/mod/mod_call.h"
#include "shared/net/protocol/message.h"

enum { NO_MOD_PAGE = -1 };

typedef struct {
    char name[MOD_NAME_SIZE], title[NAME_SIZE];
} ModPage;

// A button on a mod's page.
typedef struct {
    int32_t slot; // or OWN_MOD
    char mod[MOD_NAME_SIZE];
    int32_t number;
} ModButton;

// A zeroed one is empty. Release it with free(items.items).
typedef struct {
    ModPage added[MOD_MAX_PAGES];
    int32_t count;
    LIST(PageItem) items; // of the page that was built last
} ModPages;

// Handles add_page.
void mod_pages_add(ModPages *pages, ModCall *call);

// Handles page_heading to page_button. False if the page is full, and the item is dropped.
bool mod_pages_add_item(ModPages *pages, const ModCall *call);

// Its number, or NO_MOD_PAGE. An empty name stands for the first page.
int32_t mod_pages_find(const ModPages *pages, const char *name);
