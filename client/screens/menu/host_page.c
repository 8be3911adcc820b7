// /host: a map, the rules, and a button that starts a server for the LAN.
#include "client/screens/menu/page.h"

#include "server/config/rotation.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define OPTIONS_WIDTH 340.0F

static const Mode *chosen_mode(const HostPrefs *choices) {
    const Mode *mode = mode_named(choices->mode);
    return mode != NULL ? mode : mode_with_id(config_default().mode);
}

// A map that has gone, or that lacks what the mode needs, gives way to the default.
static const ListedMap *chosen_map(Menu *menu) {
    const Mode *mode = chosen_mode(&menu->prefs->host);
    const ListedMap *map = map_list_find(menu_shelf(menu), menu->prefs->host.map);
    const bool unfit =
        map == NULL || (map->condition == MAP_PLAYABLE && !listed_map_fits(map, mode));
    return unfit ? map_list_find(menu_shelf(menu), mode->default_map) : map;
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
    int32_t stops[14];
} Amount;

static void run_amount(Ui *ui, Rect row, const Amount *amount, int32_t *value) {
    char text[48];
    snprintf(text, sizeof text, "%s%d%s", amount->before, *value, amount->after);
    ui_number(ui, row, amount->label, *value != 0 ? text : amount->zero, value, amount->stops,
              amount->count);
}

static void run_rules(Ui *ui, Rect *rest, HostPrefs *choices) {
    static const Amount BOTS = {"Bots", "Fill to ", " players",
                                "None", 11,         {0, 2, 3, 4, 5, 6, 8, 12, 16, 32, 64}};
    static const Amount ROOM = {"Room for", "", " players",
                                "",         9,  {2, 4, 6, 8, 16, 32, 64, 128, 256}};
    static const Amount SCORE = {"Score limit", "", "",
                                 "Usual",       10, {0, 3, 5, 10, 15, 20, 30, 50, 100, 200}};
    static const Amount TIME = {"Time limit", "", " minutes",
                                "None",       8,  {0, 3, 5, 10, 15, 20, 30, 60}};
    run_mode(ui, cut_top(rest, UI_ROW), choices);
    if (chosen_mode(choices)->race) {
        run_amount(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
        return; // it has no bots and no limits
    }
    run_amount(ui, cut_top(rest, UI_ROW), &BOTS, &choices->bots);
    run_skill(ui, cut_top(rest, UI_ROW), choices);
    run_amount(ui, cut_top(rest, UI_ROW), &ROOM, &choices->max_players);
    run_amount(ui, cut_top(rest, UI_ROW), &SCORE, &choices->score_limit);
    run_amount(ui, cut_top(rest, UI_ROW), &TIME, &choices->time_limit);
}

// The preferences' ranges lie within the server's, so it cannot fail.
static void set_limit(ServerConfig *config, const char *name, int32_t value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    Error error;
    config_change(config, name, text, &error);
}

static void wish_to_host(Menu *menu, const ListedMap *map, const char *usual_name) {
    const HostPrefs *choices = &menu->prefs->host;
    menu->wish = (AppAction){APP_HOST, .config = config_default()};
    ServerConfig *config = &menu->wish.config;
    snprintf(config->map, sizeof config->map, "%s", map != NULL ? map->source : "");
    text_copy(config->name, sizeof config->name,
              choices->name[0] != '\0' ? choices->name : usual_name);
    text_copy(config->password, sizeof config->password, menu->host_password);
    config->mode = chosen_mode(choices)->id;
    config->skill = chosen_skill(choices);
    config->max_players = choices->max_players;
    config->bots = MIN(choices->bots, choices->max_players);
    set_limit(config, "score-limit", choices->score_limit);
    set_limit(config, "time-limit", choices->time_limit * 60);
}

static void run_maps(Menu *menu, Rect area, const ListedMap *current) {
    HostPrefs *choices = &menu->prefs->host;
    Rect rest = ui_scroll_begin(&menu->ui, &menu->jottings.scrolls[0], area);
    const ListedMap *map = map_grid(menu, &rest, current != NULL ? current->id : "", false);
    ui_scroll_end(&menu->ui, rest);
    if (map != NULL) {
        text_copy(choices->map, sizeof choices->map, map->id);
        if (map->condition == MAP_PLAYABLE) {
            choose_mode(choices, mode_choose(map->modes, chosen_mode(choices)));
        }
    }
}

void host_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    HostPrefs *choices = &menu->prefs->host;
    Rect options = cut_right(&body, OPTIONS_WIDTH);
    const Rect start = cut_bottom(&options, 56);
    cut_right(&body, UI_GAP);
    const ListedMap *map = chosen_map(menu);
    run_maps(menu, body, map);

    char usual_name[TITLE_SIZE];
    snprintf(usual_name, sizeof usual_name, "%s's game", menu->prefs->profile.name);
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[1], options);
    run_rules(ui, &rest, choices);
    ui_heading(ui, &rest, "Name and password");
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){choices->name, sizeof choices->name, .hint = usual_name});
    ui_text_box(ui, cut_top(&rest, UI_ROW),
                (TextBox){menu->host_password, sizeof menu->host_password, "No password", true});
    ui_scroll_end(ui, rest);

    if (ui_button(ui, start, "Start", BUTTON_MAIN)) {
        wish_to_host(menu, map, usual_name);
    }
    ui_prefer_last(ui);
}
