// /match/tournament: where an admin chooses a tournament's format and entrants, and starts it.
#include "client/screens/match/host_panel.h"
#include "client/screens/match/tournament_paths.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "shared/tournament/draw.h"

typedef struct {
    TournamentSetup setup; // its best_of is 0 until the page has first been opened
    int32_t team_size;
    IdSet listed; // the players whom `setup` has considered
    Random random;
    bool is_starting;
} SetupPage;

static int32_t count_players(const TournamentSetup *setup, int32_t team) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        count += setup->teams[id] == team;
    }
    return count;
}

static int32_t count_chosen(const TournamentSetup *setup) {
    return MAX_PLAYERS - count_players(setup, 0);
}

static int32_t count_entrants(const TournamentSetup *setup) {
    int32_t count = 0;
    for (int32_t team = 1; team <= UINT8_MAX; team++) {
        count += count_players(setup, team) > 0;
    }
    return count;
}

static void draw(SetupPage *page) {
    int32_t teams[MAX_PLAYERS];
    draw_teams(teams, count_chosen(&page->setup), page->team_size, &page->random);
    int32_t next = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (page->setup.teams[id] != 0) {
            page->setup.teams[id] = (uint8_t)MIN(teams[next] + 1, UINT8_MAX);
            next++;
        }
    }
}

// Into the first team that has room.
static void enter(SetupPage *page, PlayerId id) {
    int32_t team = 1;
    while (team < UINT8_MAX && count_players(&page->setup, team) >= page->team_size) {
        team++;
    }
    page->setup.teams[id] = (uint8_t)team;
}

// Newcomers take part unless they are spectating. Those on other stages are not in the snapshots.
static void follow_players(SetupPage *page, const Model *model) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &model->now->players[id];
        if (!model->known[id]) {
            page->setup.teams[id] = 0;
        } else if (!id_set_has(&page->listed, id) &&
                   !(player->present && player->team == TEAM_SPECTATORS)) {
            enter(page, id);
        }
        id_set_put(&page->listed, id, model->known[id]);
    }
}

static void run_number(Ui *ui, Rect row, const char *label, const char *format, int32_t *value,
                       const int32_t *choices, int32_t count) {
    char shown[32] = "";
    text_append(shown, sizeof shown, "%d %s", *value, format);
    ui_number(ui, row, label, shown, value, choices, count);
}

static void run_format(const PageContext *context, Rect *rest) {
    static const int32_t BEST_OF[] = {1, 3, 5, 7};
    static const int32_t WAITS[] = {15, 30, 60, 120, 300};
    static const int32_t TEAM_SIZES[] = {1, 2, 3, 4, 5, 6, 7, 8};
    SetupPage *page = context->state;
    TournamentSetup *setup = &page->setup;
    Ui *ui = context->ui;
    ui_heading(ui, rest, "Format");
    const Rect formats = cut_top(rest, UI_ROW);
    for (BracketFormat format = 0; format < FORMAT_COUNT; format++) {
        if (ui_toggle_button(ui, column_of(formats, (int32_t)format, FORMAT_COUNT),
                             format == FORMAT_KNOCKOUT ? "Knockout" : "Round robin",
                             setup->format == format)) {
            setup->format = format;
        }
    }
    char shown[32] = "";
    text_append(shown, sizeof shown, "Teams of %d", page->team_size);
    if (ui_number(ui, cut_top(rest, UI_ROW), "Sides", page->team_size > 1 ? shown : "Singles",
                  &page->team_size, TEAM_SIZES, COUNT_OF(TEAM_SIZES))) {
        draw(page);
    }
    run_number(ui, cut_top(rest, UI_ROW), "Best of", setup->best_of > 1 ? "games" : "game",
               &setup->best_of, BEST_OF, COUNT_OF(BEST_OF));
    run_number(ui, cut_top(rest, UI_ROW), "Wait after a drop", "seconds", &setup->wait_seconds,
               WAITS, COUNT_OF(WAITS));
    ui_paragraph(ui, rest,
                 setup->format == FORMAT_KNOCKOUT
                     ? "Winners go on, and the losers of the semi-finals play for third place."
                     : "Everyone plays everyone once, and most wins take it.",
                 TEXT_NOTE);
    ui_paragraph(ui, rest, "Games use the map, the mode and the limits that are set now.",
                 TEXT_NOTE);
}

// Through "Watches" and the teams that the chosen players fill.
static void run_team_choice(const PageContext *context, Rect row, PlayerId id) {
    SetupPage *page = context->state;
    uint8_t *team = &page->setup.teams[id];
    char shown[32] = "";
    text_append(shown, sizeof shown, "Team %d", *team);
    const int32_t step = ui_stepper(context->ui, row, context->match->model->profiles[id].name,
                                    *team == 0 ? "Watches" : shown);
    const int32_t players = count_chosen(&page->setup) + (*team == 0);
    const int32_t choices = MAX(draw_team_count(players, page->team_size), MIN_ENTRANTS) + 1;
    if (step != 0) {
        *team = (uint8_t)((MIN(*team, choices) + step + choices) % choices);
    }
}

static void run_player(const PageContext *context, Rect row, PlayerId id) {
    SetupPage *page = context->state;
    Ui *ui = context->ui;
    const Profile *profile = &context->match->model->profiles[id];
    const Rect portrait = cut_left(&row, 28);
    if (ui_is_visible(ui, portrait)) {
        const TeeSkin skin = page_skin(context, profile, TEAM_NONE);
        hud_portrait(&ui->painter, context->art, &skin, FACE_NORMAL, rect_centre(portrait), 22);
    }
    bool takes_part = page->setup.teams[id] != 0;
    if (page->team_size > 1) {
        run_team_choice(context, row, id);
    } else if (ui_switch(ui, row, profile->name, &takes_part)) {
        page->setup.teams[id] = 0;
        if (takes_part) {
            enter(page, id);
        }
    }
}

static void run_players(const PageContext *context, Rect area) {
    SetupPage *page = context->state;
    Ui *ui = context->ui;
    ui_heading(ui, &area, "Who takes part");
    if (page->team_size > 1 &&
        ui_button(ui, cut_bottom(&area, UI_ROW), "Draw the teams again", BUTTON_PLAIN)) {
        draw(page);
    }
    Rect rest = ui_scroll_begin(ui, context->scroll, area);
    GridLayout grid = {&rest, page->team_size > 1 ? 1 : 2, .height = 36};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (context->match->model->known[id]) {
            run_player(context, grid_next_cell(&grid), id);
        }
    }
    ui_scroll_end(ui, rest);
}

// Returns whether it can start.
static bool describe_setup(const SetupPage *page, const Mode *mode, char text[CHAT_SIZE]) {
    const int32_t entrants = count_entrants(&page->setup);
    const char *noun = page->team_size > 1 ? "teams" : "players";
    Bracket *bracket = NEW(Bracket);
    Error error;
    const bool fits = bracket_create(bracket, page->setup.format, entrants, 1, &error);
    int32_t matches = 0;
    for (int32_t i = 0; i < bracket->match_count; i++) {
        matches += match_side_of(&bracket->matches[i], BYE) == NO_SIDE;
    }
    free(bracket);
    if (mode->race) {
        text_append(text, CHAT_SIZE, "A race has no winner. Choose a map for fighting first.");
    } else if (!fits) {
        text_append(text, CHAT_SIZE, "It takes %d to %d %s, and you have %d.%s", MIN_ENTRANTS,
                    MAX_ENTRANTS, noun, entrants,
                    entrants < MIN_ENTRANTS ? " Bots can fill in." : "");
    } else if (page->team_size > 1 && !mode->teams) {
        text_append(text, CHAT_SIZE, "Teams need a team mode.");
    } else {
        text_append(text, CHAT_SIZE, "%d %s, %d matches", entrants, noun, matches);
        return true;
    }
    return false;
}

// The main button starts it, or else mends what keeps it from starting if that is simple.
static void run_start(const PageContext *context, Rect row) {
    SetupPage *page = context->state;
    Ui *ui = context->ui;
    const HostSettings *settings = &host_panel_model(context)->settings;
    const Mode *mode = mode_with_id(settings->mode);
    char text[CHAT_SIZE] = "";
    const bool can_start = describe_setup(page, mode, text);
    const Rect button = cut_right(&row, 290);
    ui_label(ui, row, text, coloured(TEXT_BODY, can_start ? COLOUR_WHITE : COLOUR_GOLD));
    if (can_start) {
        if (ui_button(ui, button, "Start the tournament", BUTTON_MAIN)) {
            host_panel_send(context, HOST_ACTION_TOURNAMENT_START)->tournament = page->setup;
            page->is_starting = true;
        }
    } else if (!mode->race && count_entrants(&page->setup) < MIN_ENTRANTS) {
        if (ui_button(ui, button, "Add a bot", BUTTON_PLAIN)) {
            host_panel_send(context, HOST_ACTION_BOTS)->value =
                MAX(settings->bots, count_chosen(&page->setup)) + 1;
        }
    } else if (!mode->race && !mode->teams && page->team_size > 1 &&
               ui_button(ui, button, "Play team deathmatch", BUTTON_PLAIN)) {
        host_panel_send_text(context, HOST_ACTION_MODE, "tdm");
    }
}

static void run_setup_page(const PageContext *context, Rect body) {
    SetupPage *page = context->state;
    const Model *model = context->match->model;
    if (page->setup.best_of == 0) {
        *page = (SetupPage){{.best_of = 1, .wait_seconds = DEFAULT_WAIT_SECONDS},
                            .team_size = 1,
                            .random.seed = (uint64_t)(context->now * 1e6)};
    }
    if (model->tournament.status == TOURNAMENT_RUNNING) {
        // With no page open, the bracket shows until the first games begin.
        if (page->is_starting) {
            page_stack_close_all(context->stack);
        } else {
            page_stack_replace(context->stack, BRACKET_PATH);
        }
        page->is_starting = false;
        return;
    }
    if (!host_panel_allows(context, HOST_ACTION_TOURNAMENT_START)) {
        ui_paragraph(context->ui, &body, "Only the host or an admin can start a tournament.",
                     TEXT_BODY);
        return;
    }
    if (model->state == CONNECTION_PLAYING) {
        follow_players(page, model);
    }
    const Rect start = cut_bottom(&body, 48);
    host_panel_paint_refusal(context, cut_bottom(&body, 20));
    Rect left = cut_left(&body, 0.4F * body.width);
    cut_left(&body, UI_GAP);
    run_format(context, &left);
    run_players(context, body);
    run_start(context, start);
}

const Page TOURNAMENT_SETUP_PAGE = {.path = TOURNAMENT_SETUP_PATH,
                                    .title = "New tournament",
                                    .size = {1040, 640},
                                    .run = run_setup_page,
                                    .state_size = sizeof(SetupPage),
                                    .keeps_state = true};
