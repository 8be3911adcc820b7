// /match/lobby: who is here and who is ready, the teams, and the buttons that start the match.
#include "client/screens/page_stack.h"

#include "client/screens/match/bracket_page.h"
#include "client/view/hud/hud_sprites.h"
#include "client/view/hud/match_status.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"

#define ROW_HEIGHT 34.0F

static void send_command(const PageContext *context, GameCommand command) {
    page_add_action(context, APP_GAME_COMMAND)->command = command;
}

static void paint_player(const PageContext *context, const SeatContext *seat_context, Rect row,
                         PlayerId id) {
    const Ui *ui = context->ui;
    if (!ui_is_visible(ui, row)) {
        return;
    }
    const Model *model = seat_context->model;
    const Player *player = &model->now->players[id];
    const TeeSkin skin = page_skin(context, &model->profiles[id], player->team);
    painter_panel(&ui->painter, row, UI_RADIUS,
                  id == seat_context->self ? COLOUR_TILE : COLOUR_WELL);
    row = inset(row, 10);
    const Vec2 seat = rect_centre(cut_left(&row, 30));
    hud_portrait(&ui->painter, context->art, &skin, player->ready ? FACE_HAPPY : FACE_NORMAL,
                 (Vec2){seat.x, seat.y + 2}, 22);
    ui_label(ui, cut_right(&row, 80), lobby_player_status(player),
             aligned(coloured(TEXT_NOTE, lobby_player_colour(player)), ALIGN_RIGHT));
    ui_label(ui, row, model_name(model, id),
             coloured(TEXT_BODY, seat_context_name_colour(seat_context, context->art, id)));
}

// With teams, each has a column, and the spectators follow.
static void run_players(const PageContext *context, const SeatContext *seat_context, Rect area) {
    const State *state = seat_context->model->now;
    const IdList players = lobby_players(state);
    Rect rest = ui_scroll_begin(context->ui, context->scroll, area);
    Rect columns[] = {column_of(rest, 0, 2), column_of(rest, 1, 2)};
    FOR_EACH_ID (id, players) {
        const Team team = state->players[id].team;
        if (team == TEAM_RED || team == TEAM_BLUE) {
            paint_player(context, seat_context, cut_top(&columns[team - TEAM_RED], ROW_HEIGHT), id);
        }
    }
    rest.y = fmaxf(columns[0].y, columns[1].y);
    GridLayout others = {&rest, 2, .height = ROW_HEIGHT};
    FOR_EACH_ID (id, players) {
        if (state->players[id].team == TEAM_NONE || state->players[id].team == TEAM_SPECTATORS) {
            paint_player(context, seat_context, grid_next_cell(&others), id);
        }
    }
    ui_scroll_end(context->ui, rest);
}

static void run_teams(const PageContext *context, const SeatContext *seat_context, Rect row) {
    for (Team team = TEAM_RED; team <= TEAM_BLUE; team++) {
        char label[2 * NAME_SIZE] = "";
        text_append(label, sizeof label, "%s team",
                    seat_context_team_name(seat_context, context->art, team));
        const bool is_own = seat_context->player->team == team;
        if (ui_toggle_button(context->ui, column_of(row, (int32_t)(team - TEAM_RED), 2), label,
                             is_own) &&
            !is_own) {
            send_command(context, (GameCommand){GAME_COMMAND_TEAM, .team = team});
        }
    }
}

static void run_ready(const PageContext *context, const Player *player, Rect area) {
    const bool watches = player->team == TEAM_SPECTATORS;
    const char *label = watches ? "Take part" : player->ready ? "Not ready" : "Ready";
    if (ui_button(context->ui, area, label, player->ready ? BUTTON_PLAIN : BUTTON_MAIN)) {
        send_command(context, (GameCommand){.kind = watches         ? GAME_COMMAND_PLAY
                                                    : player->ready ? GAME_COMMAND_UNREADY
                                                                    : GAME_COMMAND_READY});
    }
    ui_prefer_last(context->ui);
}

static void run_other_buttons(const PageContext *context, const Player *player, Rect row) {
    Ui *ui = context->ui;
    const HostSettings *settings = &context->match->model->host.settings;
    const bool is_staff = settings->allowed[HOST_ACTION_START_MATCH];
    const bool plays = player->team != TEAM_SPECTATORS;
    const bool has_tournament = tournament_button_shows(context);
    GridLayout grid = {&row, 1 + plays + has_tournament + 2 * is_staff, .height = UI_ROW};
    if (plays && ui_button(ui, grid_next_cell(&grid), "Spectate", BUTTON_PLAIN)) {
        send_command(context, (GameCommand){.kind = GAME_COMMAND_SPECTATE});
    }
    page_link(context, grid_next_cell(&grid), "Menu", "/match");
    if (has_tournament && ui_button(ui, grid_next_cell(&grid), "Tournament", BUTTON_PLAIN)) {
        tournament_button_press(context);
    }
    if (!is_staff) {
        return;
    }
    page_link(context, grid_next_cell(&grid), "Host panel", "/match/host");
    if (ui_button(ui, grid_next_cell(&grid), "Start anyway", BUTTON_PLAIN)) {
        page_add_action(context, APP_HOST_ACTION)->host_action.kind = HOST_ACTION_START_MATCH;
    }
}

static bool will_be_balanced(const SeatContext *seat_context) {
    const State *state = seat_context->model->now;
    int32_t lead = 0;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == MAIN_STAGE) {
            lead += (player->team == TEAM_RED) - (player->team == TEAM_BLUE);
        }
    }
    return seat_context->model->rules->team_balance != 0 && int_abs(lead) >= 2;
}

static void paint_summary(const PageContext *context, const SeatContext *seat_context, Rect *body) {
    const Ui *ui = context->ui;
    Rect row = cut_top(body, 22);
    ui_label(ui, cut_right(&row, 130), lobby_ready_text(seat_context).text,
             aligned(TEXT_BODY, ALIGN_RIGHT));
    ui_label(ui, row, match_name_text(seat_context).text, coloured(TEXT_BODY, COLOUR_GOLD));
    char text[2 * CHAT_SIZE] = "";
    text_append(text, sizeof text, "%s. %s", lobby_status_text(seat_context).text,
                will_be_balanced(seat_context) ? "Uneven teams may be evened out at the start."
                : seat_context->mode->race     ? "Laps are not timed until then."
                                               : "Nothing counts until then.");
    ui_label(ui, cut_top(body, 16), text, TEXT_NOTE);
    if (context->match->join_address != NULL) {
        text[0] = '\0';
        text_append(text, sizeof text, "Friends find this game under Join, or at %s",
                    context->match->join_address);
        ui_label(ui, cut_top(body, 16), text, coloured(TEXT_NOTE, COLOUR_WHITE));
    }
}

static void run_lobby_page(const PageContext *context, Rect body) {
    SeatContext seat_context;
    if (!seat_context_get(context->match->model, context->match->seat, &seat_context)) {
        return; // another map is loading
    }
    if (seat_context.stage->phase != PHASE_LOBBY) {
        page_stack_close_all(context->stack);
        return;
    }
    paint_summary(context, &seat_context, &body);
    run_other_buttons(context, seat_context.player, cut_bottom(&body, UI_ROW));
    const Rect main_row = cut_bottom(&body, 54);
    run_ready(context, seat_context.player, column_of(main_row, 0, 2));
    if (ui_button(context->ui, column_of(main_row, 1, 2),
                  seat_context.player->team == TEAM_SPECTATORS ? "Watch" : "Warm up",
                  BUTTON_PLAIN)) {
        page_stack_close_all(context->stack);
    }
    if (seat_context.mode->teams) {
        run_teams(context, &seat_context, cut_top(&body, 36));
    }
    run_players(context, &seat_context, body);
}

const Page LOBBY_PAGE = {
    .path = "/match/lobby", .title = "Lobby", .size = {720, 540}, .run = run_lobby_page};
