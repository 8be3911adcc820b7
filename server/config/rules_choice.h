// How a command or a vote changes the config's mode and mods. Its mods must be in the library.
#pragma once

#include "server/config/rotation.h"

// Takes a built-in mode, or a mod with rules, in place of the present one. The score limit belongs
// to what it was set for. The error lists the choices.
bool config_choose_rules(ServerConfig *config, const ModLibrary *library, const char *name,
                         Error *error);

// Switches off the mod with rules, if there is one, and leaves the mode as it was set.
void config_drop_rules_mod(ServerConfig *config, const ModLibrary *library);

// Chooses another mode if the map calls for one, by config_modes_for_map.
void config_suit_map(ServerConfig *config, const ModLibrary *library, const Map *map);

bool config_switch_mod(ServerConfig *config, const ModLibrary *library, const Mod *mod, bool on,
                       Error *error);
RuleChanges rule_changes_without(const RuleChanges *changes, const ModLibrary *library,
                                 const Mod *mod);
