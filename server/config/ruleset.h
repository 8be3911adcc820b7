// What a match is played by: a built-in mode, and mods.
#pragma once

#include "server/config/config.h"
#include "server/config/mod_library.h"

// It borrows its mods from the library. At most one of them has rules.
typedef struct {
    const Mode *mode;
    int32_t mod_count;
    ActiveMod mods[MAX_MODS];
} Ruleset;

// The config's mode and mods, and over them `changes`, such as "ctf+weather". A mode or a mod with
// rules there takes the place of the config's; other mods are added. The map decides the mode if
// nothing else does, and may be NULL.
bool ruleset_make(Ruleset *ruleset, const ModLibrary *library, const ServerConfig *config,
                  const char *changes, const Map *map, Error *error);

bool rulesets_equal(const Ruleset *a, const Ruleset *b);

// Both are -1 if there is none.
int32_t ruleset_find_mod(const Ruleset *ruleset, const char *name);
int32_t ruleset_rules_slot(const Ruleset *ruleset);

// Of the mod with rules, or else of the mode.
const char *ruleset_name(const Ruleset *ruleset);
const char *ruleset_title(const Ruleset *ruleset);
