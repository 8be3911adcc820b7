// /host: a map, the rules, and a button that starts a server for the LAN.
#include "client/screens/page_stack.h"

#include "client/screens/map_grid.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define OPTIONS_WIDTH 340.0F

// It outlasts the page, for the password's sake.
typedef struct {
    char password[TITLE_SIZE]; // never saved
    Scroll rule_scroll;
} HostPage;

static const Mode *chosen_mode(const HostPrefs *choices) {
    const Mode *mode = mode_named(choices->mode);
    return mode != NULL ? mode : mode_with_id(config_default().mode);
}

// A map that has gone, or that lacks what the mode needs, gives way to the default.
static const ListedMap *chosen_map(const PageContext *context) {
    const Mode *mode = chosen_mode(&context->prefs->host);
    const ListedMap *map = map_list_find(context->maps, context->prefs->host.map);
    const bool unfit =
        map == NULL || (map->condition == MAP_PLAYABLE && !listed_map_fits(map, mode));
    return unfit ? map_list_find(context->maps, mode->default_map) : map;
}

// A score limit belongs to its mode: 3 rounds are not 3 points.
static void choose_mode(HostPrefs *choices, const Mode *mode) {
    if (mode != chosen_mode(choices)) {
        choices->score_limit = 0;
    }
    text_copy(choices->mode, sizeof choices->mode, mode->name);
}

static void run_mode(Ui *ui, Rect row, HostPrefs *choices) {
    const Mode *mode = chosen_mode(choices);
    int32_t count = 1;
    int32_t index = 0;
    for (; mode_at(count) != NULL; count++) {
        index = mode_at(count) == mode ? count : index;
    }
    const int32_t step = ui_stepper(ui, row, "Mode", mode->title);
    if (step != 0) {
        choose_mode(choices, mode_at((index + step + count) % count));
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

static void run_rules(Ui *ui, Rect *rest, HostPrefs *choices) {
    static const NumberRow BOTS = {"Bots", "Fill to ", " players",
                                   "None", 11,         {0, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64}};
    static const NumberRow ROOM = {"Room for", "", " players",
                                   "",         9,  {2, 4, 6, 8, 16, 32, 64, 128, 256}};
    static const NumberRow SCORE = {"Score limit", "", "",
                                    "Usual",       10, {0, 3, 5, 10, 15, 20, 30, 50, 100, 200}};
    static const NumberRow TIME = {"Time limit", "", " minutes",
                                   "None",       8,  {0, 3, 5, 10, 15, 20, 30, 60}};
    run_mode(ui, cut_top(rest, UI_ROW), choices);
    if (chosen_mode(choices)->race) {
        run_number_row(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
        return; // it has no bots and no limits
    }
    run_number_row(ui, cut_top(rest, UI_ROW), &BOTS, &choices->bots);
    run_skill(ui, cut_top(rest, UI_ROW), choices);
    run_number_row(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
    run_number_row(ui, cut_top(rest, UI_ROW), &SCORE, &choices->score_limit);
    run_number_row(ui, cut_top(rest, UI_ROW), &TIME, &choices->time_limit);
}

// The preferences' ranges lie within the server's, so it cannot fail.
static void set_limit(ServerConfig *config, const char *name, int32_t value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    Error error;
    config_change(config, name, text, &error);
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
    config->mode = chosen_mode(choices)->id;
    config->skill = chosen_skill(choices);
    config->max_players = choices->max_players;
    config->bots = MIN(choices->bots, choices->max_players);
    set_limit(config, "score-limit", choices->score_limit);
    set_limit(config, "time-limit", choices->time_limit * 60);
}

static void run_maps(const PageContext *context, Rect area, const ListedMap *current) {
    HostPrefs *choices = &context->prefs->host;
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    const ListedMap *map = map_grid(context, &rest, current != NULL ? current->id : "", false);
    ui_scroll_end(context->ui, rest);
    if (map != NULL) {
        text_copy(choices->map, sizeof choices->map, map->id);
        if (map->condition == MAP_PLAYABLE) {
            choose_mode(choices, mode_choose(map->modes, chosen_mode(choices)));
        }
    }
}

static void run_host_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    HostPrefs *choices = &context->prefs->host;
    HostPage *page = context->state;
    Rect options = cut_right(&body, OPTIONS_WIDTH);
    const Rect start = cut_bottom(&options, 56);
    cut_right(&body, UI_GAP);
    const ListedMap *map = chosen_map(context);
    run_maps(context, body, map);

    char usual_name[TITLE_SIZE];
    snprintf(usual_name, sizeof usual_name, "%s's game", context->prefs->profile.name);
    Rect rest = ui_scroll_begin(ui, &page->rule_scroll, options);
    run_rules(ui, &rest, choices);
    ui_heading(ui, &rest, "Name and password");
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){choices->name, sizeof choices->name, .hint = usual_name});
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){page->password, sizeof page->password, "No password", true});
    ui_scroll_end(ui, rest);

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
}

const Page HOST_PAGE = {.path = "/host",
                        .title = "Host a game",
                        .size = {1040, 600},
                        .run = run_host_page,
                        .load = load_host_page,
                        .state_size = sizeof(HostPage),
                        .keeps_state = true};
