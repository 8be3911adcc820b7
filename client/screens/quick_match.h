// The matches that start with one click, for this machine alone.
#pragma once

#include "client/screens/match_options.h"

// The match as it is before the player has chosen anything, with bots of that Skill or SKILL_MIXED.
ServerConfig quick_match_config(int32_t skill);

// For Page.load of a page that calls the next three.
void quick_match_load(const PageLoad *load);

// The map of the Play options. NULL if the maps are to vary, as they do when the chosen one has
// gone or is not for the mode.
const ListedMap *quick_match_map(const PageContext *context);

// Appends the Play options in a few words.
void quick_match_describe(const PageContext *context, char *text, size_t size);

// Starts the match of the Play options.
void quick_match_ask(const PageContext *context, MatchOptions options);

// Starts a race. A player who is alone on a course for two gets a dummy.
void quick_match_ask_race(const PageContext *context, const ListedMap *map);
