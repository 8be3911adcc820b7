// The chunk in which a demo keeps one mod: its package, and the host's settings for it.
#pragma once

#include "shared/mod/mod.h"

enum { DEMO_MAX_MOD_BYTES = MOD_MAX_PACKAGE + 1024 };

// Release the result with free().
Bytes demo_mod_pack(const ActiveMod *active);

// The caller then holds the mod's one reference.
bool demo_mod_unpack(Bytes contents, ActiveMod *active, Error *error);
