// /match/host: the host panel's tab for the rules, and for running the match.
#include "client/screens/match/host_panel.h"

#include "client/screens/internet_switch.h"
#include "client/screens/match/bracket_page.h"
#include "client/screens/match/pause_button.h"
#include "client/screens/mutator_buttons.h"
#include "client/screens/score_limit.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"
#include "shared/sim/mode.h"

#include <stdio.h>

typedef struct {
    Scroll rules_scroll, server_scroll;
} MatchTab;

// --- Mode and mods

static void run_modes(const PageContext *context, Rect *rest) {
    const HostModel *host = host_panel_model(context);
    const HostList *mods = &host->lists[HOST_LIST_MODS];
    bool mod_has_rules = false;
    for (int32_t i = 0; i < mods->count; i++) {
        mod_has_rules = mod_has_rules || (mods->items[i].has_rules && mods->items[i].active);
    }
    ui_heading(context->ui, rest, "Mode");
    GridLayout grid = {rest, 2, .height = 36};
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        const bool is_on = !mod_has_rules && mode_at(i)->id == host->settings.mode;
        if (ui_toggle_button(context->ui, grid_next_cell(&grid), mode_at(i)->title, is_on)) {
            host_panel_send_text(context, HOST_ACTION_MODE, mode_at(i)->name);
        }
    }
    for (int32_t i = 0; i < mods->count; i++) {
        const HostListItem *mod = &mods->items[i];
        if (mod->has_rules &&
            ui_toggle_button(context->ui, grid_next_cell(&grid), mod->title, mod->active)) {
            host_panel_send_text(context, HOST_ACTION_MODE, mod->id);
        }
    }
}

static void run_other_mods(const PageContext *context, Rect *rest) {
    const HostList *mods = &host_panel_model(context)->lists[HOST_LIST_MODS];
    bool has_heading = false;
    for (int32_t i = 0; i < mods->count; i++) {
        const HostListItem *mod = &mods->items[i];
        if (mod->has_rules) {
            continue;
        }
        if (!has_heading) {
            ui_heading(context->ui, rest, "Mods");
        }
        has_heading = true;
        bool on = mod->active;
        if (ui_switch(context->ui, cut_top(rest, UI_ROW), mod->title, &on)) {
            host_panel_send_text(context, HOST_ACTION_MOD, mod->id)->value = on;
        }
    }
    ui_paragraph(context->ui, rest, "Another mode or mod starts the match again.", TEXT_NOTE);
}

// --- Rules

// The next of the rising `choices` in the step's direction. It stops at the ends, because a step
// takes effect at once: wrapping round to the lowest limit would end the match.
static int32_t step_through(const int32_t *choices, int32_t count, int32_t value, int32_t step) {
    for (int32_t at = step > 0 ? 0 : count - 1; step != 0 && at >= 0 && at < count; at += step) {
        if (step > 0 ? choices[at] > value : choices[at] < value) {
            return choices[at];
        }
    }
    return value;
}

static void run_bots(const PageContext *context, Rect *rest) {
    static const int32_t COUNTS[] = {0, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64};
    static const char *const SKILLS[SKILL_MIXED + 1] = {"Easy", "Normal", "Hard", "Mixed"};
    const HostSettings *settings = &host_panel_model(context)->settings;
    char text[48] = "None";
    if (settings->bots > 0) {
        snprintf(text, sizeof text, "Fill to %d players", settings->bots);
    }
    int32_t step = ui_stepper(context->ui, cut_top(rest, UI_ROW), "Bots", text);
    const int32_t bots = step_through(COUNTS, COUNT_OF(COUNTS), settings->bots, step);
    if (bots != settings->bots) {
        host_panel_send(context, HOST_ACTION_BOTS)->value = MIN(bots, settings->max_players);
    }
    step =
        ui_stepper(context->ui, cut_top(rest, UI_ROW), "Difficulty", SKILLS[settings->bot_skill]);
    if (step != 0) {
        host_panel_send(context, HOST_ACTION_BOT_SKILL)->value =
            (settings->bot_skill + step + COUNT_OF(SKILLS)) % COUNT_OF(SKILLS);
    }
}

static void run_score_limit(const PageContext *context, Rect row, const Mode *mode) {
    static const int32_t LIMITS[] = {1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200};
    const int32_t points = host_panel_model(context)->settings.score_limit;
    const Model *model = context->match->model;
    const ShownScoreLimit shown =
        score_limit_shown(model_rules_mod(model, MAIN_STAGE) == NULL ? mode : NULL,
                          &model->tunings->common, points != 0 ? points : mode->score_limit);
    const int32_t step = ui_stepper(context->ui, row, "Score limit", shown.text);
    const int32_t wanted = step_through(LIMITS, COUNT_OF(LIMITS), shown.count, step);
    if (wanted != shown.count) {
        host_panel_send(context, HOST_ACTION_SCORE_LIMIT)->value = wanted * shown.points_each;
    }
}

// No limit comes after the longest.
static void run_time_limit(const PageContext *context, Rect row) {
    static const int32_t LIMITS[] = {60, 120, 180, 300, 600, 900, 1200, 1800, 3600, INT32_MAX};
    const int32_t seconds = host_panel_model(context)->settings.time_limit;
    char text[32] = "None";
    if (seconds % 60 != 0) {
        snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    } else if (seconds > 0) {
        snprintf(text, sizeof text, "%d minute%s", seconds / 60, seconds == 60 ? "" : "s");
    }
    const int32_t shown = seconds != 0 ? seconds : INT32_MAX;
    const int32_t step = ui_stepper(context->ui, row, "Time limit", text);
    const int32_t wanted = step_through(LIMITS, COUNT_OF(LIMITS), shown, step);
    if (wanted != shown) {
        host_panel_send(context, HOST_ACTION_TIME_LIMIT)->value = wanted != INT32_MAX ? wanted : 0;
    }
}

static void run_rules(const PageContext *context, Rect *rest) {
    const HostSettings *settings = &host_panel_model(context)->settings;
    const Mode *mode = mode_with_id(settings->mode);
    ui_heading(context->ui, rest, "Rules");
    if (mode->race) {
        ui_paragraph(context->ui, rest, "A race has no bots and no limits.", TEXT_NOTE);
        return;
    }
    run_bots(context, rest);
    run_score_limit(context, cut_top(rest, UI_ROW), mode);
    run_time_limit(context, cut_top(rest, UI_ROW));
    bool hurts = settings->friendly_fire;
    if (mode->teams && ui_switch(context->ui, cut_top(rest, UI_ROW), "Friendly fire", &hurts)) {
        host_panel_send(context, HOST_ACTION_FRIENDLY_FIRE)->value = hurts;
    }
}

static void run_mutators(const PageContext *context, Rect *rest) {
    const MutatorSet on = host_panel_model(context)->settings.mutators;
    const int32_t pressed = mutator_buttons(context->ui, rest, on);
    if (pressed != NO_MUTATOR) {
        host_panel_send_text(context, HOST_ACTION_MUTATOR, mutator_at(pressed)->name)->value =
            !mutators_have(on, pressed);
    }
}

// --- The match and the server

// A button that acts on the match, and returns to it.
static void run_match_button(const PageContext *context, GridLayout *grid, const char *label,
                             HostActionKind kind) {
    if (host_panel_allows(context, kind) &&
        ui_button(context->ui, grid_next_cell(grid), label, BUTTON_PLAIN)) {
        host_panel_send(context, kind);
        page_stack_close_all(context->stack);
    }
}

static void run_match_buttons(const PageContext *context, Rect *rest) {
    ui_heading(context->ui, rest, "This match");
    GridLayout grid = {rest, 1, .height = UI_ROW};
    if (lobby_is_open(context->match->model->now)) {
        run_match_button(context, &grid, "Start anyway", HOST_ACTION_START_MATCH);
    } else {
        run_match_button(context, &grid, "Restart", HOST_ACTION_RESTART);
        run_match_button(context, &grid, "Back to lobby", HOST_ACTION_OPEN_LOBBY);
    }
    if (tournament_button_shows(context) &&
        ui_button(context->ui, grid_next_cell(&grid), "Tournament", BUTTON_PLAIN)) {
        tournament_button_press(context);
    }
    pause_button(context, cut_top(rest, UI_ROW));
}

static void paint_addresses(const PageContext *context, Rect *rest) {
    const MatchInfo *match = context->match;
    const char *text = match->join_address;
    ui_heading(context->ui, rest,
               text != NULL ? "Others can join at" : "Only this computer can join, at");
    ui_paragraph(context->ui, rest, text != NULL ? text : match->address, TEXT_BODY);
}

static void run_server(const PageContext *context, Rect *rest) {
    if (context->match->hosted_port != 0) {
        paint_addresses(context, rest);
    } else {
        ui_heading(context->ui, rest, "Server");
        ui_paragraph(context->ui, rest, context->match->model->server_name, TEXT_BODY);
    }
    if (context->match->on_lan) {
        internet_switch(context, rest);
    }
}

static void run_match_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    Ui *ui = context->ui;
    MatchTab *tab = context->state;
    Rect rest = ui_scroll_begin(ui, &tab->server_scroll, column_of(body, 0, 3));
    rest.width -= UI_GAP;
    run_match_buttons(context, &rest);
    run_server(context, &rest);
    ui_scroll_end(ui, rest);

    if (!host_panel_allows(context, HOST_ACTION_MODE)) {
        rest = column_of(body, 1, 3);
        ui_heading(ui, &rest, "Mode and rules");
        ui_paragraph(ui, &rest, "Only an admin can change them. You can call a vote.", TEXT_NOTE);
        return;
    }
    rest = ui_scroll_begin(ui, context->scroll, column_of(body, 1, 3));
    rest.width -= UI_GAP;
    run_modes(context, &rest);
    run_other_mods(context, &rest);
    ui_scroll_end(ui, rest);

    rest = ui_scroll_begin(ui, &tab->rules_scroll, column_of(body, 2, 3));
    run_rules(context, &rest);
    run_mutators(context, &rest);
    ui_scroll_end(ui, rest);
}

const Page HOST_MATCH_PAGE = {.path = "/match/host",
                              .title = HOST_PANEL_TITLE,
                              .size = HOST_PANEL_SIZE,
                              .run = run_match_tab,
                              .state_size = sizeof(MatchTab)};
