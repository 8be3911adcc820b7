// /match/host/players and /match/host/bans: the host panel's tabs for teams, kicks and bans.
#include "client/screens/match/host_panel.h"

#include "client/screens/match/player_row.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define CHIP_WIDTH 104.0F

enum { HOUR = 60, DAY = 24 * HOUR };

typedef struct {
    int32_t ban_minutes;
} PlayersTab;

typedef struct {
    char text[32];
} DurationText;

// To the nearest of its largest unit.
static DurationText duration_text(int32_t minutes) {
    const int32_t unit = minutes >= DAY ? DAY : minutes >= HOUR ? HOUR : 1;
    const int32_t count = minutes / unit + (minutes % unit > unit / 2);
    DurationText duration;
    snprintf(duration.text, sizeof duration.text, "%d %s%s", count,
             unit == DAY    ? "day"
             : unit == HOUR ? "hour"
                            : "minute",
             count == 1 ? "" : "s");
    return duration;
}

// Rows repeat their labels, so each button's id has the name too.
static void name_last_control(Ui *ui, const char *label, const char *name) {
    char id[2 * TITLE_SIZE];
    snprintf(id, sizeof id, "%s: %s", label, name);
    ui_set_id(ui, id);
}

static void run_move(const PageContext *context, Rect area, PlayerId id, Team team) {
    const char *label = team == TEAM_NONE         ? "Plays"
                        : team == TEAM_SPECTATORS ? "Spectates"
                                                  : team_colour_info(context->art, team)->title;
    const Model *model = context->match->model;
    const Player *player = &model->now->players[id];
    const bool is_there = player->present && player->team == team;
    if (ui_toggle_button(context->ui, area, label, is_there) && !is_there) {
        *host_panel_send(context, HOST_ACTION_MOVE) =
            (HostAction){HOST_ACTION_MOVE, id, .value = (int32_t)team};
    }
    name_last_control(context->ui, label, model_name(model, id));
}

static void run_removal(const PageContext *context, Rect area, PlayerId id, const char *label,
                        HostActionKind kind) {
    const Model *model = context->match->model;
    const PlayersTab *tab = context->state;
    if (ui_button(context->ui, area, label, BUTTON_DANGER)) {
        *host_panel_send(context, kind) =
            (HostAction){kind, id, tab->ban_minutes, .key = model->keys[id]};
    }
    name_last_control(context->ui, label, model_name(model, id));
}

static void run_player(const PageContext *context, Rect row, PlayerId id, bool has_teams) {
    const Model *model = context->match->model;
    const Rect removals = cut_right(&row, 1.6F * CHIP_WIDTH);
    cut_right(&row, UI_GAP);
    const Rect moves = cut_right(&row, 3 * CHIP_WIDTH);
    player_row_paint(context, row, id);
    const bool is_bot = key_is_zero(model->keys[id]);
    const int32_t columns = has_teams ? 3 : 2;
    if (has_teams) {
        run_move(context, column_of(moves, 0, columns), id, TEAM_RED);
        run_move(context, column_of(moves, 1, columns), id, TEAM_BLUE);
    } else if (!is_bot) {
        run_move(context, column_of(moves, 0, columns), id, TEAM_NONE);
    }
    if (!is_bot) {
        run_move(context, column_of(moves, columns - 1, columns), id, TEAM_SPECTATORS);
    }
    if (player_is_other_person(model, id)) {
        run_removal(context, column_of(removals, 0, 2), id, "Kick", HOST_ACTION_KICK);
        run_removal(context, column_of(removals, 1, 2), id, "Ban", HOST_ACTION_BAN);
    }
}

static void run_team_controls(const PageContext *context, Rect row, bool has_teams) {
    static const int32_t BAN_LENGTHS[] = {10, HOUR, DAY, 7 * DAY, 30 * DAY};
    Ui *ui = context->ui;
    PlayersTab *tab = context->state;
    bool locked = host_panel_model(context)->settings.teams_locked;
    if (has_teams && ui_button(ui, column_of(row, 0, 3), "Shuffle teams", BUTTON_PLAIN)) {
        host_panel_send(context, HOST_ACTION_SHUFFLE);
    }
    if (!has_teams) {
        ui_label(ui, column_of(row, 0, 3), "This mode has no teams.", TEXT_NOTE);
    } else if (ui_switch(ui, column_of(row, 1, 3), "Lock teams", &locked)) {
        host_panel_send(context, HOST_ACTION_LOCK_TEAMS)->value = locked;
    }
    tab->ban_minutes = tab->ban_minutes != 0 ? tab->ban_minutes : DAY;
    ui_number(ui, column_of(row, 2, 3), "A ban lasts", duration_text(tab->ban_minutes).text,
              &tab->ban_minutes, BAN_LENGTHS, COUNT_OF(BAN_LENGTHS));
}

// People come first. The order does not follow the teams, so that no row moves under the pointer.
static void run_players_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    const Model *model = context->match->model;
    const bool has_teams = mode_with_id(model->host.settings.mode)->teams;
    run_team_controls(context, cut_top(&body, UI_ROW), has_teams);
    cut_top(&body, 0);
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    for (int32_t bots = 0; bots <= 1; bots++) {
        for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
            if (model->known[id] && key_is_zero(model->keys[id]) == (bots != 0)) {
                run_player(context, cut_top(&rest, UI_ROW), id, has_teams);
            }
        }
    }
    ui_scroll_end(context->ui, rest);
}

static void run_ban(const PageContext *context, Rect row, const HostListItem *ban) {
    Ui *ui = context->ui;
    if (ui_button(ui, cut_right(&row, CHIP_WIDTH), "Unban", BUTTON_PLAIN)) {
        host_panel_send(context, HOST_ACTION_UNBAN)->key = ban->key;
    }
    name_last_control(ui, "Unban", ban->title);
    if (!ui_is_visible(ui, row)) {
        return;
    }
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    row = inset(row, 12);
    char left[48];
    snprintf(left, sizeof left, "%s left", duration_text(ban->minutes).text);
    ui_label(ui, cut_right(&row, 130), left, aligned(TEXT_NOTE, ALIGN_RIGHT));
    ui_label(ui, column_of(row, 0, 2), ban->title, TEXT_BODY);
    ui_label(ui, column_of(row, 1, 2), ban->detail, TEXT_NOTE);
}

static void run_bans_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    const HostList *bans = &host_panel_model(context)->lists[HOST_LIST_BANS];
    ui_heading(context->ui, &body, bans->count > 0 ? "Banned players" : "Nobody is banned");
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    for (int32_t i = 0; i < bans->count; i++) {
        run_ban(context, cut_top(&rest, UI_ROW), &bans->items[i]);
    }
    ui_scroll_end(context->ui, rest);
}

const Page HOST_PLAYERS_PAGE = {.path = "/match/host/players",
                                .title = HOST_PANEL_TITLE,
                                .size = HOST_PANEL_SIZE,
                                .run = run_players_tab,
                                .state_size = sizeof(PlayersTab)};

const Page HOST_BANS_PAGE = {.path = "/match/host/bans",
                             .title = HOST_PANEL_TITLE,
                             .size = HOST_PANEL_SIZE,
                             .run = run_bans_tab};
