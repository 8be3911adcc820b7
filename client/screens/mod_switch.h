// A row that switches a client-only mod on or off.
#pragma once

#include "client/screens/page.h"

// Adds the mod to `names` or takes it out. At most `most` listed mods can be on.
void mod_switch(const PageContext *context, Rect row, const ListedMod *listed, ModNames *names,
                int32_t most);

// For Page.load: reads the mods' folders again whenever the page opens.
void mod_switch_load(const PageLoad *load);
