// The menu: pages over a live map. It is always the lowest screen.
#pragma once

#include "client/screens/page.h"
#include "client/screens/party.h"
#include "client/screens/screen.h"

typedef struct MenuScreen MenuScreen;

extern const ScreenType MENU_SCREEN;
extern const Page *const MENU_PAGES[];

// With `starts_in_match` it waits a moment before it loads its map, which nobody may ever see.
Screen menu_screen_create(const RenderAssets *art, CueSink mod_sounds, bool starts_in_match);

// The path must be among MENU_PAGES or COMMON_PAGES.
void menu_screen_open(MenuScreen *menu, const char *path);

// Friends are looked for on the LAN only outside a match.
void menu_screen_set_in_match(MenuScreen *menu, bool in_match);

// It lasts as long as the menu.
Party *menu_screen_party(MenuScreen *menu);
