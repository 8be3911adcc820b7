// /match: a player's menu over a match. To add a button, add a row to ENTRIES.
#include "client/screens/page_stack.h"

#include "client/screens/guest_page.h"
#include "client/screens/match/bracket_page.h"
#include "client/screens/match/pause_button.h"
#include "client/screens/match/stop_page.h"
#include "client/screens/match/tutorial_exits.h"
#include "client/view/hud/match_status.h"
#include "client/view/world/seat_context.h"
#include "shared/sim/mode.h"
#include "shared/sim/pause.h"

#include <stdio.h>

#define SHEET_WIDTH 720.0F
#define FIXED_HEIGHT 228.0F // of the sheet, without its entries

enum { LEAST_ROWS = 5 }; // so that the sheet covers the pause notice

typedef enum { COLUMN_MATCH, COLUMN_PLAYER, COLUMN_GAME, COLUMN_COUNT } Column;

typedef struct {
    Column column;
    const char *label;
    bool (*is_shown)(const PageContext *context); // NULL for always
    // A button opens the page at `path`, or else calls `press`.
    const char *path;
    void (*press)(const PageContext *context);
    bool suits_tutorial;
} Entry;

// --- Conditions

static bool is_racing(const PageContext *context) {
    return context->match->racing;
}

static bool is_not_racing(const PageContext *context) {
    return !is_racing(context);
}

static bool can_practise(const PageContext *context) {
    SeatContext seat_context;
    return seat_context_get(context->match->model, context->match->seat, &seat_context) &&
           seat_context_can_practise(&seat_context);
}

static bool is_in_lobby(const PageContext *context) {
    SeatContext seat_context;
    return seat_context_get(context->match->model, context->match->seat, &seat_context) &&
           seat_context.stage->phase == PHASE_LOBBY;
}

static bool is_in_tutorial(const PageContext *context) {
    SeatContext seat_context;
    return seat_context_get(context->match->model, context->match->seat, &seat_context) &&
           seat_context.mode->tutorial;
}

static bool is_staff(const PageContext *context) {
    return host_model_is_staff(&context->match->model->host);
}

static bool is_first_player(const PageContext *context) {
    return !context->match->is_guest;
}

static bool is_guest(const PageContext *context) {
    return context->match->is_guest;
}

static bool can_add_dummy(const PageContext *context) {
    return is_first_player(context) && !context->match->has_dummy &&
           context->match->local_players < MAX_SEATS;
}

static bool can_drop_dummy(const PageContext *context) {
    return is_first_player(context) && context->match->has_dummy;
}

static bool can_drop_player(const PageContext *context) {
    return is_first_player(context) && context->match->local_players > 1;
}

static bool has_community(const PageContext *context) {
    return is_first_player(context) && context->community->status != STATUS_NO_COMMUNITY;
}

static bool has_mods(const PageContext *context) {
    return context->match->model->mod_count > 0 || mod_runner_part(context->mods, 0) != NULL;
}

static bool is_recording(const PageContext *context) {
    return context->match->model->recording != RECORDING_OFF;
}

static bool is_not_recording(const PageContext *context) {
    return !is_recording(context);
}

// --- Actions

static void act_and_close(const PageContext *context, AppActionKind kind) {
    page_add_action(context, kind);
    page_stack_close_all(context->stack);
}

static void toggle_dummy(const PageContext *context) {
    act_and_close(context, APP_TOGGLE_DUMMY);
}

static void toggle_recording(const PageContext *context) {
    act_and_close(context, APP_TOGGLE_RECORDING);
}

static void save_clip(const PageContext *context) {
    act_and_close(context, APP_SAVE_CLIP);
}

static void take_screenshot(const PageContext *context) {
    act_and_close(context, APP_SCREENSHOT);
}

static void drop_last_player(const PageContext *context) {
    page_add_action(context, APP_DROP_LAST_PLAYER);
}

static void edit_guest(const PageContext *context) {
    guest_page_open(context->stack);
}

static void ask_for_server_pages(const PageContext *context) {
    page_add_action(context, APP_GAME_COMMAND)->command =
        game_command_with(GAME_COMMAND_PAGE, "welcome");
}

// Each column has room for seven at once.
static const Entry ENTRIES[] = {
    {COLUMN_MATCH, "Practice", can_practise, .path = "/match/practice"},
    {COLUMN_MATCH, "Lobby", is_in_lobby, .path = "/match/lobby", .suits_tutorial = true},
    {COLUMN_MATCH, "Players", .path = "/match/players", .suits_tutorial = true},
    {COLUMN_MATCH, "Standings", is_not_racing, .path = "/match/standings"},
    {COLUMN_MATCH, "Call a vote", .path = "/match/vote"},
    {COLUMN_MATCH, "Tournament", tournament_button_shows, .press = tournament_button_press},
    {COLUMN_MATCH, "Save a clip", .press = save_clip, .suits_tutorial = true},
    {COLUMN_MATCH, "Screenshot", .press = take_screenshot, .suits_tutorial = true},

    {COLUMN_PLAYER, "Name and skin", is_guest, .press = edit_guest, .suits_tutorial = true},
    {COLUMN_PLAYER, "Stages", is_not_racing, .path = "/match/stages"},
    {COLUMN_PLAYER, "Race teams", is_racing, .path = "/match/stages"},
    {COLUMN_PLAYER, "Runs", is_racing, .path = "/runs"},
    {COLUMN_PLAYER, "Ghosts", is_racing, .path = "/match/ghosts"},
    {COLUMN_PLAYER, "Add a dummy", can_add_dummy, .press = toggle_dummy},
    {COLUMN_PLAYER, "Drop the dummy", can_drop_dummy, .press = toggle_dummy},
    {COLUMN_PLAYER, "Edit the HUD", is_first_player, .path = "/hud", .suits_tutorial = true},
    {COLUMN_PLAYER, "Friends", has_community, .path = "/friends", .suits_tutorial = true},

    {COLUMN_GAME, "Host panel", is_staff, .path = "/match/host"},
    {COLUMN_GAME, "Pad settings", is_guest, .path = "/settings/pad", .suits_tutorial = true},
    {COLUMN_GAME, "Settings", is_first_player, .path = "/settings", .suits_tutorial = true},
    {COLUMN_GAME, "Server pages", is_first_player, .press = ask_for_server_pages},
    {COLUMN_GAME, "Mods", has_mods, .path = "/mod"},
    {COLUMN_GAME, "Record a demo", is_not_recording, .press = toggle_recording,
     .suits_tutorial = true},
    {COLUMN_GAME, "Stop recording", is_recording, .press = toggle_recording,
     .suits_tutorial = true},
    {COLUMN_GAME, "Drop the last player", can_drop_player, .press = drop_last_player,
     .suits_tutorial = true},
};

// --- Layout

static bool is_in_column(const PageContext *context, const Entry *entry, Column column) {
    return entry->column == column && (entry->is_shown == NULL || entry->is_shown(context)) &&
           (entry->suits_tutorial || !is_in_tutorial(context));
}

static int32_t longest_column(const PageContext *context) {
    int32_t longest = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        int32_t count = 0;
        for (int32_t i = 0; i < COUNT_OF(ENTRIES); i++) {
            count += is_in_column(context, &ENTRIES[i], column);
        }
        longest = MAX(longest, count);
    }
    return longest;
}

// The buttons shrink if the sheet could not grow to hold `rows` of them.
static void run_entries(const PageContext *context, Rect area, int32_t rows) {
    static const char *const HEADINGS[COLUMN_COUNT] = {"Match", "You", "Game"};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        Rect rest = column_of(area, (int32_t)column, COLUMN_COUNT);
        ui_heading(context->ui, &rest, HEADINGS[column]);
        const float height = fminf((rest.height + UI_GAP) / (float)rows - UI_GAP, UI_ROW);
        for (const Entry *entry = ENTRIES; entry < ENTRIES + COUNT_OF(ENTRIES); entry++) {
            if (!is_in_column(context, entry, column)) {
                continue;
            }
            const Rect button = cut_top(&rest, height);
            if (entry->path != NULL) {
                page_link(context, button, entry->label, entry->path);
            } else if (ui_button(context->ui, button, entry->label, BUTTON_PLAIN)) {
                entry->press(context);
            }
        }
    }
}

static void run_sides(const PageContext *context, Rect row, const SeatContext *seat_context) {
    typedef struct {
        const char *label;
        GameCommandKind command;
        Team team;
    } Side;
    char red[2 * NAME_SIZE];
    char blue[2 * NAME_SIZE];
    snprintf(red, sizeof red, "%s team",
             seat_context_team_name(seat_context, context->art, TEAM_RED));
    snprintf(blue, sizeof blue, "%s team",
             seat_context_team_name(seat_context, context->art, TEAM_BLUE));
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

static void paint_header(const PageContext *context, Rect row, const SeatContext *seat_context) {
    const Model *model = seat_context->model;
    const bool is_shared = context->match->local_players > 1;
    const bool is_paused = pause_is_on(&model->now->pause);
    const StatusText status = is_paused ? pause_text(model) : match_name_text(seat_context);
    const TextStyle style = is_paused ? coloured(TEXT_BODY, COLOUR_GOLD) : TEXT_NOTE;
    const Rect right = column_of(row, 1, 2);
    cut_right(&row, ui_label(context->ui, right, status.text, aligned(style, ALIGN_RIGHT)));
    ui_label(context->ui, row,
             is_shared ? model_name(model, seat_context->self) : model->server_name,
             (TextStyle){.size = 23, .colour = COLOUR_WHITE});
}

static void run_exits(const PageContext *context, Rect row) {
    Ui *ui = context->ui;
    pause_button(context, column_of(row, 0, COLUMN_COUNT));
    if (is_guest(context)) {
        if (ui_button(ui, column_of(row, 2, COLUMN_COUNT), "Leave", BUTTON_DANGER)) {
            act_and_close(context, APP_DROP_GUEST);
        }
        return;
    }
    if (ui_button(ui, column_of(row, 1, COLUMN_COUNT),
                  context->match->on_lan ? "Stop hosting" : "Leave", BUTTON_DANGER)) {
        stop_page_leave(context, APP_LEAVE);
    }
    if (ui_button(ui, column_of(row, 2, COLUMN_COUNT), "Quit", BUTTON_DANGER)) {
        stop_page_leave(context, APP_QUIT);
    }
}

static void run_pause_menu(const PageContext *context, Rect body) {
    const int32_t rows = MAX(longest_column(context), LEAST_ROWS);
    body = page_sheet(context, (Vec2){SHEET_WIDTH, FIXED_HEIGHT + (float)rows * (UI_ROW + UI_GAP)});
    const Rect header = cut_top(&body, 28);
    Rect sides = cut_top(&body, 48);
    const bool stays_paused = pause_is_held(&context->match->model->now->pause);
    if (ui_button(context->ui, cut_left(&sides, column_of(sides, 0, COLUMN_COUNT).width),
                  stays_paused ? "Close the menu" : "Resume", BUTTON_MAIN)) {
        page_stack_close_all(context->stack);
    }
    SeatContext seat_context;
    if (seat_context_get(context->match->model, context->match->seat, &seat_context)) {
        paint_header(context, header, &seat_context);
        const bool is_learning =
            seat_context.mode->tutorial && seat_context.player->team != TEAM_SPECTATORS;
        (is_learning ? tutorial_exits_run_buttons : run_sides)(context, sides, &seat_context);
    }
    const Rect exits = cut_bottom(&body, UI_ROW);
    run_entries(context, body, rows);
    run_exits(context, exits);
}

const Page PAUSE_MENU = {.path = "/match", .run = run_pause_menu};
