// The choices that the Play options and the Host page share: their widgets, and what they mean for
// a server. The pages load the lists of maps and mods.
#pragma once

#include "client/screens/page.h"

// For a mod, the one that it builds on. A mod that has gone gives way to the default.
const Mode *match_options_mode(const PageContext *context, const MatchPrefs *prefs);

// NULL if a built-in mode is chosen.
const ListedMod *match_options_mod(const PageContext *context, const MatchPrefs *prefs);

// Of the mod, or else of the mode.
const char *match_options_title(const PageContext *context, const MatchPrefs *prefs);

// Such as "Easy".
const char *match_options_skill_title(const MatchPrefs *prefs);

MutatorSet match_options_mutators(const MatchPrefs *prefs);

// What a page with these widgets keeps in its state.
typedef struct {
    bool awaits_map; // the map was chosen before it had been read, so the mode is yet to follow
} MatchOptions;

// The built-in modes, and then the mods with rules.
void match_options_run_mode(const PageContext *context, Rect row, MatchOptions *options,
                            MatchPrefs *prefs);

// The grid of maps, after any cards that are in it already. `marked` may be NULL. The mode follows
// the map that is chosen.
void match_options_run_maps(const PageContext *context, GridLayout *cards, const ListedMap *marked,
                            MatchOptions *options, MatchPrefs *prefs);

// Each cuts its rows from the top of `rest`. A race has none of these.
void match_options_run_bots(Ui *ui, Rect *rest, MatchPrefs *prefs);
void match_options_run_mutators(Ui *ui, Rect *rest, MatchPrefs *prefs);

// Says so if a race on that map, which may be NULL, has no clock.
void match_options_note_free_play(const Ui *ui, Rect *rest, const ListedMap *map);

// Sets the map, which may be NULL, the mode or its mod, the bots and the mutators.
void match_options_apply(const PageContext *context, MatchOptions options, const MatchPrefs *prefs,
                         const ListedMap *map, ServerConfig *config);

// Raises an alert if there is no room for it.
void match_options_add_mod(ServerConfig *config, const ListedMod *listed);

// Changes the mode to suit the map that the player has picked, or waits for that map to be read.
void match_options_suit_mode(const PageContext *context, const ListedMap *map,
                             MatchOptions *options, MatchPrefs *prefs);
