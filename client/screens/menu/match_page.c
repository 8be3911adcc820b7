// /match: the menu over a match.
#include "client/screens/menu/page.h"

#include "client/view/world/seat_context.h"
#include "shared/sim/mode.h"

#include <stdio.h>

static void run_sides(Menu *menu, Rect row, const SeatContext *seat_context) {
    typedef struct {
        const char *label, *command;
        Team team;
    } Side;
    static const Side ALONE[] = {{"Take part", "/play", TEAM_NONE},
                                 {"Spectate", "/spectate", TEAM_SPECTATORS}};
    static const Side TEAMS[] = {{"Red team", "/team red", TEAM_RED},
                                 {"Blue team", "/team blue", TEAM_BLUE},
                                 {"Spectate", "/spectate", TEAM_SPECTATORS}};
    const Side *sides = seat_context->mode->teams ? TEAMS : ALONE;
    const int32_t count = seat_context->mode->teams ? COUNT_OF(TEAMS) : COUNT_OF(ALONE);
    for (int32_t i = 0; i < count; i++) {
        if (ui_toggle_button(&menu->ui, column_of(row, i, count), sides[i].label,
                             seat_context->player->team == sides[i].team)) {
            menu_say(menu, "%s", sides[i].command);
            menu_close(menu);
        }
    }
}

static void run_errands(Menu *menu, GridLayout *grid) {
    Ui *ui = &menu->ui;
    LocalMatch *match = menu->stay.match;
    menu_link(menu, grid_next_cell(grid), "Players", "/match/players");
    menu_link(menu, grid_next_cell(grid), "Call a vote", "/match/vote");
    const bool has_dummy = local_match_has_dummy(match);
    if (ui_button(ui, grid_next_cell(grid), has_dummy ? "Drop the dummy" : "Add a dummy",
                  BUTTON_PLAIN)) {
        local_match_set_dummy(match, !has_dummy);
        menu_close(menu);
    }
    if (ui_button(ui, grid_next_cell(grid), "Edit the HUD", BUTTON_PLAIN)) {
        local_match_edit_hud(match);
        menu_close(menu);
    }
    menu_link(menu, grid_next_cell(grid), "Server pages", "/server/welcome");
    menu_link(menu, grid_next_cell(grid), "Settings", "/settings");
}

void match_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    const SessionHandle *stay = &menu->stay;
    const Model *model = session_model(stay->session);
    const int32_t players = local_match_player_count(stay->match);
    const int32_t extras = 1 + 2 * menu_is_racing(menu) + (stay->host != NULL) + (players > 1);
    body = menu_sheet(menu, (Vec2){extras > 2 ? 200 * (float)extras : 480, 448});
    ui_label(ui, cut_top(&body, 24), model->server_name,
             (TextStyle){23, COLOUR_WHITE, .align = ALIGN_CENTRE});
    const Rect subtitle = cut_top(&body, 18);
    if (ui_button(ui, cut_top(&body, 54), "Resume", BUTTON_MAIN)) {
        menu_close(menu);
    }
    const Rect sides = cut_top(&body, 36);
    SeatContext seat_context;
    if (seat_context_get(model, local_match_seat(stay->match), &seat_context)) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "%s on %s", seat_context.mode->title, model->map->name);
        ui_label(ui, subtitle, text, aligned(TEXT_NOTE, ALIGN_CENTRE));
        run_sides(menu, sides, &seat_context);
    }

    const Rect exits = cut_bottom(&body, UI_ROW);
    run_errands(menu, &(GridLayout){&body, 2, .height = UI_ROW});
    GridLayout more = {&body, extras, .height = UI_ROW};
    if (menu_is_racing(menu)) {
        menu_link(menu, grid_next_cell(&more), "Runs", "/runs");
        menu_link(menu, grid_next_cell(&more), "Ghosts", "/match/ghosts");
    }
    if (stay->host != NULL) {
        menu_link(menu, grid_next_cell(&more), "Host panel", "/match/host");
    }
    if (ui_button(ui, grid_next_cell(&more),
                  model->recording != RECORDING_OFF ? "Stop recording" : "Record a demo",
                  BUTTON_PLAIN)) {
        session_toggle_recording(stay->session);
        menu_close(menu);
    }
    if (players > 1 && ui_button(ui, grid_next_cell(&more), "Drop the last player", BUTTON_PLAIN)) {
        local_match_drop_last_player(stay->match);
    }
    if (ui_button(ui, column_of(exits, 0, 2), stay->on_lan ? "Stop hosting" : "Leave",
                  BUTTON_DANGER)) {
        menu->wish.kind = APP_LEAVE;
    }
    if (ui_button(ui, column_of(exits, 1, 2), "Quit", BUTTON_DANGER)) {
        menu->wish.kind = APP_QUIT;
    }
}
