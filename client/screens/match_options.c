#include "client/screens/match_options.h"

#include "client/screens/map_grid.h"
#include "client/screens/mutator_buttons.h"
#include "shared/base/log.h"

#include <stdio.h>

const ListedMod *match_options_mod(const PageContext *context, const MatchPrefs *prefs) {
    const ListedMod *listed = mod_list_find(context->mod_list, prefs->mode);
    return listed != NULL && listed_mod_has_rules(listed) ? listed : NULL;
}

const Mode *match_options_mode(const PageContext *context, const MatchPrefs *prefs) {
    const ListedMod *listed = match_options_mod(context, prefs);
    const Mode *mode = listed != NULL ? listed->mod->manifest.mode : mode_named(prefs->mode);
    return mode != NULL ? mode : map_default_mode(NULL);
}

static const char *chosen_name(const PageContext *context, const MatchPrefs *prefs) {
    const ListedMod *listed = match_options_mod(context, prefs);
    return listed != NULL ? listed->mod->manifest.name : match_options_mode(context, prefs)->name;
}

const char *match_options_title(const PageContext *context, const MatchPrefs *prefs) {
    return mod_list_title(context->mod_list, chosen_name(context, prefs));
}

static int32_t chosen_skill(const MatchPrefs *prefs) {
    int32_t skill = 0;
    while (skill < SKILL_MIXED && !text_equal(prefs->skill, skill_name((Skill)skill))) {
        skill++;
    }
    return skill;
}

const char *match_options_skill_title(const MatchPrefs *prefs) {
    static const char *const TITLES[SKILL_MIXED + 1] = {"Easy", "Normal", "Hard", "Mixed"};
    return TITLES[chosen_skill(prefs)];
}

// Names that only another version knows are left out.
MutatorSet match_options_mutators(const MatchPrefs *prefs) {
    MutatorSet set = 0;
    Error ignored;
    mutators_parse(prefs->mutators, &set, &ignored);
    return set;
}

// --- Widgets

void match_options_run_mode(const PageContext *context, Rect row, MatchOptions *options,
                            MatchPrefs *prefs) {
    const char *names[MODE_ID_LIMIT + MOD_LIST_MOST_MODS];
    int32_t count = 0;
    do {
        names[count] = mode_at(count)->name;
    } while (mode_at(++count) != NULL);
    const ListedMod *listed = NULL;
    for (int32_t i = 0; (listed = mod_list_at(context->mod_list, i)) != NULL; i++) {
        if (listed_mod_has_rules(listed)) {
            names[count++] = listed->mod->manifest.name;
        }
    }
    int32_t index = count - 1;
    while (index > 0 && !text_equal(names[index], chosen_name(context, prefs))) {
        index--;
    }
    const int32_t step = ui_stepper(context->ui, row, "Mode", match_options_title(context, prefs));
    if (step != 0) {
        text_copy(prefs->mode, sizeof prefs->mode, names[(index + step + count) % count]);
        options->awaits_map = false;
    }
}

void match_options_suit_mode(const PageContext *context, const ListedMap *map,
                             MatchOptions *options, MatchPrefs *prefs) {
    options->awaits_map = map != NULL && map->condition == MAP_UNREAD;
    if (map == NULL || map->condition != MAP_PLAYABLE) {
        return;
    }
    const Mode *chosen = match_options_mode(context, prefs);
    const Mode *suited = mode_for_picked_map(map->modes, chosen);
    if (suited != chosen) {
        text_copy(prefs->mode, sizeof prefs->mode, suited->name);
    }
}

void match_options_run_maps(const PageContext *context, GridLayout *cards, const ListedMap *marked,
                            MatchOptions *options, MatchPrefs *prefs) {
    const ListedMap *map = map_grid_cards(context, cards, marked != NULL ? marked->id : "", false);
    if (map != NULL) {
        text_copy(prefs->map, sizeof prefs->map, map->id);
    }
    if (map != NULL || options->awaits_map) {
        match_options_suit_mode(context, map_list_find(context->maps, prefs->map), options, prefs);
    }
}

void match_options_run_bots(Ui *ui, Rect *rest, MatchPrefs *prefs) {
    static const int32_t COUNTS[] = {0, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64};
    char text[48];
    snprintf(text, sizeof text, "Fill to %d players", prefs->bots);
    ui_number(ui, cut_top(rest, UI_ROW), "Bots", prefs->bots != 0 ? text : "None", &prefs->bots,
              COUNTS, COUNT_OF(COUNTS));
    const int32_t step =
        ui_stepper(ui, cut_top(rest, UI_ROW), "Difficulty", match_options_skill_title(prefs));
    if (step != 0) {
        const int32_t skill = (chosen_skill(prefs) + step + SKILL_MIXED + 1) % (SKILL_MIXED + 1);
        text_copy(prefs->skill, sizeof prefs->skill,
                  skill < SKILL_MIXED ? skill_name((Skill)skill) : "");
    }
}

void match_options_run_mutators(Ui *ui, Rect *rest, MatchPrefs *prefs) {
    const MutatorSet set = match_options_mutators(prefs);
    const int32_t pressed = mutator_buttons(ui, rest, set);
    if (pressed != NO_MUTATOR) {
        const MutatorSet changed = mutators_switch(set, pressed, !mutators_have(set, pressed));
        text_copy(prefs->mutators, sizeof prefs->mutators, mutators_names(changed).text);
    }
}

void match_options_note_free_play(const Ui *ui, Rect *rest, const ListedMap *map) {
    if (map != NULL && map->condition == MAP_PLAYABLE && !map->modes.has_course) {
        ui_paragraph(ui, rest, "Free play: this map has no course, so there is no clock.",
                     TEXT_NOTE);
    }
}

// --- The server's config

void match_options_add_mod(ServerConfig *config, const ListedMod *listed) {
    Error error;
    if (!name_list_add(&config->mods, listed->folder, &error)) {
        log_alert("the mod %s is left out: %s", listed->mod->manifest.name, error.text);
    }
}

void match_options_apply(const PageContext *context, MatchOptions options, const MatchPrefs *prefs,
                         const ListedMap *map, ServerConfig *config) {
    snprintf(config->map, sizeof config->map, "%s", map != NULL ? map->source : "");
    const Mode *mode = match_options_mode(context, prefs);
    const bool leaves_mode_to_map =
        options.awaits_map && (mode->race || mode == map_default_mode(NULL));
    config->mode = leaves_mode_to_map ? MODE_BY_MAP : mode->id;
    const ListedMod *listed = match_options_mod(context, prefs);
    if (listed != NULL) {
        match_options_add_mod(config, listed);
    }
    config->mutators = mode->race ? 0 : match_options_mutators(prefs);
    config->skill = chosen_skill(prefs);
    config->bots = prefs->bots;
}
