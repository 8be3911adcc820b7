// /host: a map, the rules, and a button that starts a server for the LAN.
#include "client/screens/page_stack.h"

#include "client/screens/internet_switch.h"
#include "client/screens/map_grid.h"
#include "client/screens/mod_switch.h"
#include "client/screens/mutator_buttons.h"
#include "client/screens/score_limit.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define OPTIONS_WIDTH 340.0F

// It outlasts the page, for the password's sake.
typedef struct {
    char password[TITLE_SIZE]; // never saved
    Scroll rule_scroll;
    bool awaits_map; // the map was chosen before it had been read, so the mode is yet to follow
} HostPage;

// NULL if a built-in mode is chosen.
static const ListedMod *chosen_mod(const PageContext *context) {
    const ListedMod *listed = mod_list_find(context->mod_list, context->prefs->host.mode);
    return listed != NULL && listed_mod_has_rules(listed) ? listed : NULL;
}

// For a mod, the one that it builds on.
static const Mode *chosen_mode(const PageContext *context) {
    const ListedMod *listed = chosen_mod(context);
    const Mode *mode =
        listed != NULL ? listed->mod->manifest.mode : mode_named(context->prefs->host.mode);
    return mode != NULL ? mode : map_default_mode(NULL);
}

static const char *chosen_name(const PageContext *context) {
    const ListedMod *listed = chosen_mod(context);
    return listed != NULL ? listed->mod->manifest.name : chosen_mode(context)->name;
}

// A map that has gone, or that lacks what the mode needs, gives way to the default.
static const ListedMap *chosen_map(const PageContext *context) {
    const Mode *mode = chosen_mode(context);
    const ListedMap *map = map_list_find(context->maps, context->prefs->host.map);
    const bool unfit =
        map == NULL || (map->condition == MAP_PLAYABLE && !listed_map_fits(map, mode));
    return unfit ? map_list_find(context->maps, mode->default_map) : map;
}

// A score limit belongs to its mode: 3 rounds are not 3 points.
static void choose_mode(const PageContext *context, const char *name) {
    HostPrefs *choices = &context->prefs->host;
    if (!text_equal(name, chosen_name(context))) {
        choices->score_limit = 0;
    }
    text_copy(choices->mode, sizeof choices->mode, name);
    HostPage *page = context->state;
    page->awaits_map = false;
}

// The built-in modes, and then the mods with rules.
static void run_mode(const PageContext *context, Rect row) {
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
    while (index > 0 && !text_equal(names[index], chosen_name(context))) {
        index--;
    }
    const int32_t step =
        ui_stepper(context->ui, row, "Mode", mod_list_title(context->mod_list, names[index]));
    if (step != 0) {
        choose_mode(context, names[(index + step + count) % count]);
    }
}

// One of a match's places is kept for a mod with rules.
static void run_client_mods(const PageContext *context, Rect *rest) {
    bool has_heading = false;
    const ListedMod *listed = NULL;
    for (int32_t i = 0; (listed = mod_list_at(context->mod_list, i)) != NULL; i++) {
        if (listed_mod_has_rules(listed)) {
            continue;
        }
        if (!has_heading) {
            ui_heading(context->ui, rest, "Mods that everyone sees");
        }
        has_heading = true;
        mod_switch(context, cut_top(rest, UI_ROW), listed, &context->prefs->host.mods,
                   MAX_MODS - 1);
    }
}

static int32_t chosen_skill(const HostPrefs *choices) {
    int32_t skill = 0;
    while (skill < SKILL_MIXED && !text_equal(choices->skill, skill_name((Skill)skill))) {
        skill++;
    }
    return skill;
}

static void run_skill(Ui *ui, Rect row, HostPrefs *choices) {
    static const char *const TITLES[SKILL_MIXED + 1] = {"Easy", "Normal", "Hard", "Mixed"};
    const int32_t step = ui_stepper(ui, row, "Bot skill", TITLES[chosen_skill(choices)]);
    if (step != 0) {
        const int32_t skill = (chosen_skill(choices) + step + COUNT_OF(TITLES)) % COUNT_OF(TITLES);
        text_copy(choices->skill, sizeof choices->skill,
                  skill < SKILL_MIXED ? skill_name((Skill)skill) : "");
    }
}

typedef struct {
    const char *label, *before, *after; // the last two go round the number
    const char *zero;
    int32_t count;
    int32_t choices[14];
} NumberRow;

static void run_number_row(Ui *ui, Rect row, const NumberRow *number_row, int32_t *value) {
    char text[48];
    snprintf(text, sizeof text, "%s%d%s", number_row->before, *value, number_row->after);
    ui_number(ui, row, number_row->label, *value != 0 ? text : number_row->zero, value,
              number_row->choices, number_row->count);
}

// Names that only another version knows are left out.
static MutatorSet chosen_mutators(const HostPrefs *choices) {
    MutatorSet set = 0;
    Error ignored;
    mutators_parse(choices->mutators, &set, &ignored);
    return set;
}

static void run_mutators(Ui *ui, Rect *rest, HostPrefs *choices) {
    const MutatorSet set = chosen_mutators(choices);
    const int32_t pressed = mutator_buttons(ui, rest, set);
    if (pressed != NO_MUTATOR) {
        const MutatorSet changed = mutators_switch(set, pressed, !mutators_have(set, pressed));
        text_copy(choices->mutators, sizeof choices->mutators, mutators_names(changed).text);
    }
}

static ShownScoreLimit chosen_score_limit(const PageContext *context) {
    return score_limit_shown(chosen_mod(context) == NULL ? chosen_mode(context) : NULL, NULL,
                             context->prefs->host.score_limit);
}

static void run_score_limit(const PageContext *context, Rect row) {
    static const int32_t POINTS[] = {0, 3, 5, 10, 15, 20, 30, 50, 100, 200};
    static const int32_t CAPTURES[] = {0, 1, 2, 3, 5, 7, 10};
    ShownScoreLimit limit = chosen_score_limit(context);
    const bool captures = limit.points_each > 1;
    if (ui_number(context->ui, row, "Score limit", limit.count != 0 ? limit.text : "Usual",
                  &limit.count, captures ? CAPTURES : POINTS,
                  captures ? COUNT_OF(CAPTURES) : COUNT_OF(POINTS))) {
        context->prefs->host.score_limit = limit.count * limit.points_each;
    }
}

static void run_rules(const PageContext *context, Rect *rest) {
    static const NumberRow BOTS = {"Bots", "Fill to ", " players",
                                   "None", 11,         {0, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64}};
    static const NumberRow ROOM = {"Room for", "", " players",
                                   "",         9,  {2, 4, 6, 8, 16, 32, 64, 128, 256}};
    static const NumberRow TIME = {"Time limit", "", " minutes",
                                   "None",       8,  {0, 3, 5, 10, 15, 20, 30, 60}};
    Ui *ui = context->ui;
    HostPrefs *choices = &context->prefs->host;
    run_mode(context, cut_top(rest, UI_ROW));
    if (chosen_mode(context)->race) {
        run_number_row(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
        const ListedMap *map = chosen_map(context);
        if (map != NULL && map->condition == MAP_PLAYABLE && !map->modes.has_course) {
            ui_paragraph(ui, rest, "Free play: this map has no course, so there is no clock.",
                         TEXT_NOTE);
        }
        return; // it has no bots, limits or mutators
    }
    run_number_row(ui, cut_top(rest, UI_ROW), &BOTS, &choices->bots);
    run_skill(ui, cut_top(rest, UI_ROW), choices);
    run_number_row(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
    run_score_limit(context, cut_top(rest, UI_ROW));
    run_number_row(ui, cut_top(rest, UI_ROW), &TIME, &choices->time_limit);
    run_mutators(ui, rest, choices);
}

// The preferences' ranges lie within the server's, so it cannot fail.
static void set_limit(ServerConfig *config, const char *name, int32_t value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    Error error;
    config_change(config, name, text, &error);
}

static void add_mod(ServerConfig *config, const ListedMod *listed) {
    Error error;
    if (!name_list_add(&config->mods, listed->folder, &error)) {
        log_alert("the mod %s is left out: %s", listed->mod->manifest.name, error.text);
    }
}

static void add_mods(const PageContext *context, ServerConfig *config) {
    const ModNames *names = &context->prefs->host.mods;
    for (int32_t i = 0; i < names->count; i++) {
        const ListedMod *listed = mod_list_find(context->mod_list, names->items[i]);
        if (listed != NULL && !listed_mod_has_rules(listed)) {
            add_mod(config, listed);
        }
    }
    if (chosen_mod(context) != NULL) {
        add_mod(config, chosen_mod(context));
    }
}

static void ask_to_host(const PageContext *context, const ListedMap *map, const char *usual_name) {
    const HostPrefs *choices = &context->prefs->host;
    const HostPage *page = context->state;
    ServerConfig *config = &page_add_action(context, APP_HOST)->config;
    *config = config_default();
    snprintf(config->map, sizeof config->map, "%s", map != NULL ? map->source : "");
    text_copy(config->name, sizeof config->name,
              choices->name[0] != '\0' ? choices->name : usual_name);
    text_copy(config->password, sizeof config->password, page->password);
    const Mode *mode = chosen_mode(context);
    const bool leaves_mode_to_map =
        page->awaits_map && (mode->race || mode == map_default_mode(NULL));
    config->mode = leaves_mode_to_map ? MODE_BY_MAP : mode->id;
    add_mods(context, config);
    config->mutators = mode->race ? 0 : chosen_mutators(choices);
    config->skill = chosen_skill(choices);
    config->max_players = choices->max_players;
    config->lobby = choices->lobby;
    config->bots = MIN(choices->bots, choices->max_players);
    const ShownScoreLimit limit = chosen_score_limit(context);
    set_limit(config, "score-limit", limit.count * limit.points_each);
    set_limit(config, "time-limit", choices->time_limit * 60);
}

static void suit_mode_to_map(const PageContext *context) {
    const ListedMap *map = map_list_find(context->maps, context->prefs->host.map);
    HostPage *page = context->state;
    page->awaits_map = map != NULL && map->condition == MAP_UNREAD;
    if (map == NULL || map->condition != MAP_PLAYABLE) {
        return;
    }
    const Mode *chosen = chosen_mode(context);
    const Mode *suited = mode_for_picked_map(map->modes, chosen);
    if (suited != chosen) {
        choose_mode(context, suited->name);
    }
}

static void run_maps(const PageContext *context, Rect area, const ListedMap *current) {
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    const ListedMap *map = map_grid(context, &rest, current != NULL ? current->id : "", false);
    ui_scroll_end(context->ui, rest);
    if (map != NULL) {
        text_copy(choices->map, sizeof choices->map, map->id);
    }
    if (map != NULL || page->awaits_map) {
        suit_mode_to_map(context);
    }
}

static void run_host_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    Rect options = cut_right(&body, OPTIONS_WIDTH);
    const Rect start = cut_bottom(&options, 56);
    const Rect lobby = cut_bottom(&options, UI_ROW);
    cut_right(&body, UI_GAP);
    Rect internet = cut_bottom(&body, 92);
    const ListedMap *map = chosen_map(context);
    run_maps(context, body, map);

    char usual_name[TITLE_SIZE];
    snprintf(usual_name, sizeof usual_name, "%s's game", context->prefs->profile.name);
    Rect rest = ui_scroll_begin(ui, &page->rule_scroll, options);
    run_rules(context, &rest);
    ui_heading(ui, &rest, "Name and password");
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){choices->name, sizeof choices->name, .hint = usual_name});
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){page->password, sizeof page->password, "No password", true});
    run_client_mods(context, &rest);
    ui_scroll_end(ui, rest);

    internet_switch(context, &internet);
    ui_switch(ui, lobby, "Lobby: wait until all are ready", &choices->lobby);
    if (ui_button(ui, start, "Start", BUTTON_MAIN)) {
        ask_to_host(context, map, usual_name);
    }
    ui_prefer_last(ui);
}

static void load_host_page(const PageLoad *load) {
    HostPage *page = load->state;
    if (load->is_opening) {
        page->rule_scroll = (Scroll){0};
    }
    map_grid_load(load);
    mod_switch_load(load);
}

const Page HOST_PAGE = {.path = "/host",
                        .title = "Host a game",
                        .size = {1040, 644},
                        .run = run_host_page,
                        .load = load_host_page,
                        .state_size = sizeof(HostPage),
                        .keeps_state = true};
