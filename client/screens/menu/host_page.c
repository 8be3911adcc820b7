// /host: a map, the rules, and a button that starts a server for the LAN.
#include "client/screens/page_stack.h"

#include "client/screens/internet_switch.h"
#include "client/screens/map_grid.h"
#include "client/screens/match_options.h"
#include "client/screens/mod_switch.h"
#include "client/screens/score_limit.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define OPTIONS_WIDTH 340.0F
#define BELOW_MAPS_HEIGHT 168.0F

// It outlasts the page, for the password's sake.
typedef struct {
    char password[TITLE_SIZE]; // never saved
    Scroll rule_scroll;
    MatchOptions options;
} HostPage;

static const Mode *chosen_mode(const PageContext *context) {
    return match_options_mode(context, &context->prefs->host.match);
}

// A map that has gone, or that lacks what the mode needs, gives way to the default.
static const ListedMap *chosen_map(const PageContext *context) {
    const Mode *mode = chosen_mode(context);
    const ListedMap *map = map_list_find(context->maps, context->prefs->host.match.map);
    const bool unfit =
        map == NULL || (map->condition == MAP_PLAYABLE && !listed_map_fits(map, mode));
    return unfit ? map_list_find(context->maps, mode->default_map) : map;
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

static void run_room(Ui *ui, Rect row, int32_t *players) {
    static const int32_t COUNTS[] = {2, 4, 6, 8, 16, 32, 64, 128, 256};
    char text[48];
    snprintf(text, sizeof text, "%d players", *players);
    ui_number(ui, row, "Room for", text, players, COUNTS, COUNT_OF(COUNTS));
}

static void run_time_limit(Ui *ui, Rect row, int32_t *minutes) {
    static const int32_t MINUTES[] = {0, 3, 5, 10, 15, 20, 30, 60};
    char text[48];
    snprintf(text, sizeof text, "%d minutes", *minutes);
    ui_number(ui, row, "Time limit", *minutes != 0 ? text : "None", minutes, MINUTES,
              COUNT_OF(MINUTES));
}

static ShownScoreLimit chosen_score_limit(const PageContext *context) {
    const bool is_mod = match_options_mod(context, &context->prefs->host.match) != NULL;
    return score_limit_shown(is_mod ? NULL : chosen_mode(context), NULL,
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
    Ui *ui = context->ui;
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    match_options_run_mode(context, cut_top(rest, UI_ROW), &page->options, &choices->match);
    if (chosen_mode(context)->race) {
        run_room(ui, cut_top(rest, UI_ROW), &choices->max_players);
        match_options_note_free_play(ui, rest, chosen_map(context));
        return; // it has no bots, limits or mutators
    }
    match_options_run_bots(ui, rest, &choices->match);
    run_room(ui, cut_top(rest, UI_ROW), &choices->max_players);
    run_score_limit(context, cut_top(rest, UI_ROW));
    run_time_limit(ui, cut_top(rest, UI_ROW), &choices->time_limit);
    match_options_run_mutators(ui, rest, &choices->match);
}

// The preferences' ranges lie within the server's, so it cannot fail.
static void set_limit(ServerConfig *config, const char *name, int32_t value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    Error error;
    config_change(config, name, text, &error);
}

static void add_client_mods(const PageContext *context, ServerConfig *config) {
    const ModNames *names = &context->prefs->host.mods;
    for (int32_t i = 0; i < names->count; i++) {
        const ListedMod *listed = mod_list_find(context->mod_list, names->items[i]);
        if (listed != NULL && !listed_mod_has_rules(listed)) {
            match_options_add_mod(config, listed);
        }
    }
}

static void ask_to_host(const PageContext *context, const ListedMap *map, const char *usual_name) {
    const HostPrefs *choices = &context->prefs->host;
    const HostPage *page = context->state;
    ServerConfig *config = &page_add_action(context, APP_HOST)->config;
    *config = config_default();
    text_copy(config->name, sizeof config->name,
              choices->name[0] != '\0' ? choices->name : usual_name);
    text_copy(config->password, sizeof config->password, page->password);
    add_client_mods(context, config);
    match_options_apply(context, page->options, &choices->match, map, config);
    config->max_players = choices->max_players;
    config->lobby = choices->lobby;
    config->bots = MIN(config->bots, choices->max_players);
    const ShownScoreLimit limit = chosen_score_limit(context);
    set_limit(config, "score-limit", limit.count * limit.points_each);
    set_limit(config, "time-limit", choices->time_limit * 60);
}

static void run_maps(const PageContext *context, Rect area, const ListedMap *current) {
    HostPage *page = context->state;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    map_grid_note_limits(context, &rest);
    GridLayout cards = map_grid_layout(&rest);
    match_options_run_maps(context, &cards, current, &page->options, &context->prefs->host.match);
    ui_scroll_end(context->ui, rest);
}

static void run_name_and_password(const PageContext *context, Rect row, const char *usual_name) {
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    ui_text_box(context->ui, column_of(row, 0, 2),
                (TextBox){choices->name, sizeof choices->name, .hint = usual_name});
    ui_text_box(context->ui, column_of(row, 1, 2),
                (TextBox){page->password, sizeof page->password, "No password", true});
}

static void run_host_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    Rect options = cut_right(&body, OPTIONS_WIDTH);
    const Rect start = cut_bottom(&options, 56);
    const Rect lobby = cut_bottom(&options, UI_ROW);
    cut_right(&body, UI_GAP);
    Rect below_maps = cut_bottom(&body, BELOW_MAPS_HEIGHT);
    const ListedMap *map = chosen_map(context);
    const char *rules_before = match_options_title(context, &choices->match);
    run_maps(context, body, map);

    Rect rest = ui_scroll_begin(ui, &page->rule_scroll, options);
    run_rules(context, &rest);
    run_client_mods(context, &rest);
    ui_scroll_end(ui, rest);
    // A score limit belongs to its mode: 3 rounds are not 3 points.
    if (!text_equal(rules_before, match_options_title(context, &choices->match))) {
        choices->score_limit = 0;
    }

    char usual_name[TITLE_SIZE];
    snprintf(usual_name, sizeof usual_name, "%s's game", context->prefs->profile.name);
    ui_heading(ui, &below_maps, "Name and password");
    run_name_and_password(context, cut_top(&below_maps, UI_ROW), usual_name);
    internet_switch(context, &below_maps);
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
