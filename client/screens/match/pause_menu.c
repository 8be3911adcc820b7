// /match: the menu over a match.
#include "client/screens/page_stack.h"

#include "client/screens/match/stop_page.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/mode.h"

#include <stdio.h>

static void run_sides(const PageContext *context, Rect row, const SeatContext *seat_context) {
    typedef struct {
        const char *label;
        GameCommandKind command;
        Team team;
    } Side;
    char red[2 * NAME_SIZE];
    char blue[2 * NAME_SIZE];
    snprintf(red, sizeof red, "%s team", seat_context_team_name(seat_context, TEAM_RED));
    snprintf(blue, sizeof blue, "%s team", seat_context_team_name(seat_context, TEAM_BLUE));
    const Side alone[] = {{"Take part", GAME_COMMAND_PLAY, TEAM_NONE},
                          {"Spectate", GAME_COMMAND_SPECTATE, TEAM_SPECTATORS}};
    const Side teams[] = {{red, GAME_COMMAND_TEAM, TEAM_RED},
                          {blue, GAME_COMMAND_TEAM, TEAM_BLUE},
                          {"Spectate", GAME_COMMAND_SPECTATE, TEAM_SPECTATORS}};
    const Side *sides = seat_context->mode->teams ? teams : alone;
    const int32_t count = seat_context->mode->teams ? COUNT_OF(teams) : COUNT_OF(alone);
    for (int32_t i = 0; i < count; i++) {
        if (ui_toggle_button(context->ui, column_of(row, i, count), sides[i].label,
                             seat_context->player->team == sides[i].team)) {
            page_add_action(context, APP_GAME_COMMAND)->command =
                (GameCommand){sides[i].command, .team = sides[i].team};
            page_stack_close_all(context->stack);
        }
    }
}

static void run_buttons(const PageContext *context, GridLayout *grid) {
    Ui *ui = context->ui;
    page_link(context, grid_next_cell(grid), "Players", "/match/players");
    page_link(context, grid_next_cell(grid), "Call a vote", "/match/vote");
    const bool has_dummy = context->match->has_dummy;
    if (ui_button(ui, grid_next_cell(grid), has_dummy ? "Drop the dummy" : "Add a dummy",
                  BUTTON_PLAIN)) {
        page_add_action(context, APP_TOGGLE_DUMMY);
        page_stack_close_all(context->stack);
    }
    if (ui_button(ui, grid_next_cell(grid), "Edit the HUD", BUTTON_PLAIN)) {
        page_add_action(context, APP_EDIT_HUD);
        page_stack_close_all(context->stack);
    }
    if (ui_button(ui, grid_next_cell(grid), "Server pages", BUTTON_PLAIN)) {
        page_add_action(context, APP_GAME_COMMAND)->command =
            game_command_with(GAME_COMMAND_PAGE, "welcome");
    }
    page_link(context, grid_next_cell(grid), "Settings", "/settings");
}

static void run_pause_menu(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const MatchInfo *match = context->match;
    const Model *model = match->model;
    const int32_t players = match->local_players;
    const bool has_mods = model->mod_count > 0 || mod_runner_part(context->mods, 0) != NULL;
    const bool has_community = context->community->status != STATUS_NO_COMMUNITY;
    const int32_t extras = 2 + has_community + has_mods + 2 * match->racing +
                           (host_model_is_staff(&model->host)) + (players > 1);
    body = page_sheet(context, (Vec2){extras > 2 ? 200 * (float)extras : 480, 448});
    ui_label(ui, cut_top(&body, 24), model->server_name,
             (TextStyle){23, COLOUR_WHITE, .align = ALIGN_CENTRE});
    const Rect subtitle = cut_top(&body, 18);
    if (ui_button(ui, cut_top(&body, 54), "Resume", BUTTON_MAIN)) {
        page_stack_close_all(context->stack);
    }
    const Rect sides = cut_top(&body, 36);
    SeatContext seat_context;
    if (seat_context_get(model, match->seat, &seat_context)) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "%s on %s", seat_context_title(&seat_context),
                 model->map->name);
        ui_label(ui, subtitle, text, aligned(TEXT_NOTE, ALIGN_CENTRE));
        run_sides(context, sides, &seat_context);
    }

    const Rect exits = cut_bottom(&body, UI_ROW);
    run_buttons(context, &(GridLayout){&body, 2, .height = UI_ROW});
    GridLayout more = {&body, extras, .height = UI_ROW};
    if (has_community) {
        page_link(context, grid_next_cell(&more), "Friends", "/friends");
    }
    if (has_mods) {
        page_link(context, grid_next_cell(&more), "Mods", "/mod");
    }
    page_link(context, grid_next_cell(&more), match->racing ? "Race teams" : "Stages",
              "/match/stages");
    if (match->racing) {
        page_link(context, grid_next_cell(&more), "Runs", "/runs");
        page_link(context, grid_next_cell(&more), "Ghosts", "/match/ghosts");
    }
    if (host_model_is_staff(&model->host)) {
        page_link(context, grid_next_cell(&more), "Host panel", "/match/host");
    }
    if (ui_button(ui, grid_next_cell(&more),
                  model->recording != RECORDING_OFF ? "Stop recording" : "Record a demo",
                  BUTTON_PLAIN)) {
        page_add_action(context, APP_TOGGLE_RECORDING);
        page_stack_close_all(context->stack);
    }
    if (players > 1 && ui_button(ui, grid_next_cell(&more), "Drop the last player", BUTTON_PLAIN)) {
        page_add_action(context, APP_DROP_LAST_PLAYER);
    }
    if (ui_button(ui, column_of(exits, 0, 2), match->on_lan ? "Stop hosting" : "Leave",
                  BUTTON_DANGER)) {
        stop_page_leave(context, APP_LEAVE);
    }
    if (ui_button(ui, column_of(exits, 1, 2), "Quit", BUTTON_DANGER)) {
        stop_page_leave(context, APP_QUIT);
    }
}

const Page PAUSE_MENU = {.path = "/match", .run = run_pause_menu};
