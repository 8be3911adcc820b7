// /match/bracket: the whole tournament on one screen, large enough for a projector.
#include "client/screens/match/bracket_page.h"

#include "client/screens/match/champion_podium.h"
#include "client/screens/match/host_panel.h"
#include "client/screens/match/knockout_tree.h"
#include "client/screens/match/round_robin_table.h"
#include "client/screens/match/tournament_paths.h"
#include "client/view/hud/tournament_text.h"
#include "client/view/world/seat_context.h"
#include "shared/base/text.h"

typedef struct {
    bool shows_results; // of a finished tournament, in place of its podium
    ChampionPodium podium;
} BracketPage;

bool tournament_button_shows(const PageContext *context) {
    return context->match->model->tournament.status != TOURNAMENT_NONE ||
           host_panel_allows(context, HOST_ACTION_TOURNAMENT_START);
}

void tournament_button_press(const PageContext *context) {
    const bool exists = context->match->model->tournament.status != TOURNAMENT_NONE;
    page_stack_open(context->stack, exists ? BRACKET_PATH : TOURNAMENT_SETUP_PATH);
}

static void run_buttons(const PageContext *context, Rect *header) {
    BracketPage *page = context->state;
    const TournamentStatus status = context->match->model->tournament.status;
    if (ui_icon_button(context->ui, cut_left(header, UI_ROW), "back", UI_ICON_LEFT, COLOUR_MUTED)) {
        page_stack_back(context->stack);
    }
    if (host_panel_allows(context, HOST_ACTION_TOURNAMENT_START)) {
        if (status != TOURNAMENT_RUNNING) {
            page_link(context, cut_right(header, 100), "New", TOURNAMENT_SETUP_PATH);
        }
        if (status != TOURNAMENT_NONE) {
            page_link(context, cut_right(header, 110), "Manage", TOURNAMENT_CORRECTIONS_PATH);
        }
    }
    page->shows_results &= status == TOURNAMENT_FINISHED;
    if (status == TOURNAMENT_FINISHED &&
        ui_button(context->ui, cut_right(header, 110), page->shows_results ? "Podium" : "Results",
                  BUTTON_PLAIN)) {
        page->shows_results = !page->shows_results;
    }
}

static void paint_title(const PageContext *context, Rect header) {
    const Model *model = context->match->model;
    const Bracket *bracket = &model->tournament.bracket;
    const bool exists = model->tournament.status != TOURNAMENT_NONE;
    const char *title = !exists                              ? "Tournament"
                        : bracket->format == FORMAT_KNOCKOUT ? "Knockout"
                                                             : "Round robin";
    cut_left(&header,
             ui_label(context->ui, header, title, (TextStyle){32, .colour = COLOUR_WHITE}) +
                 UI_GAP);
    char detail[CHAT_SIZE] = "";
    if (exists && bracket->best_of > 1) {
        text_append(detail, sizeof detail, "Best of %d · ", bracket->best_of);
    }
    SeatContext seat_context;
    if (seat_context_get(model, context->match->seat, &seat_context)) {
        text_append(detail, sizeof detail, "%s on %s · ", seat_context_title(&seat_context),
                    map_title(model->map));
    }
    text_append(detail, sizeof detail, "%s", model->server_name);
    header.y += 4;
    ui_label(context->ui, header, detail, (TextStyle){19, .colour = COLOUR_MUTED});
}

// A screen that only watches, such as a projector's, gets no line about its own player.
static void paint_footer(const PageContext *context, Rect footer) {
    const Model *model = context->match->model;
    const TournamentView *view = &model->tournament;
    const PlayerId self = model->seats[context->match->seat].player;
    TournamentText line = tournament_player_text(view, self);
    if (line.text[0] == '\0' || tournament_entrant_of(view, self) == NO_ENTRANT) {
        text_copy(line.text, sizeof line.text, tournament_hold_text(view));
    }
    TextStyle style = {22, COLOUR_GOLD, .align = ALIGN_CENTRE};
    if (line.text[0] == '\0' && view->bracket.format == FORMAT_ROUND_ROBIN) {
        line = (TournamentText){"Ties go by the matches between those tied, then by the difference "
                                "in games, then in score, then by the draw"};
        style = (TextStyle){15, COLOUR_MUTED, .align = ALIGN_CENTRE};
    }
    ui_label(context->ui, footer, line.text, style);
}

static void run_bracket_page(const PageContext *context, Rect body) {
    BracketPage *page = context->state;
    const TournamentView *view = &context->match->model->tournament;
    painter_panel(&context->ui->painter, body, 0, COLOUR_WELL);
    body = inset(rect_grow(body, -12), 8);
    Rect header = cut_top(&body, UI_ROW);
    run_buttons(context, &header);
    paint_title(context, header);
    if (view->status == TOURNAMENT_NONE) {
        ui_label(context->ui, body, "The bracket shows here when a tournament starts",
                 (TextStyle){32, COLOUR_MUTED, .align = ALIGN_CENTRE});
    } else if (view->status == TOURNAMENT_FINISHED && !page->shows_results) {
        champion_podium_paint(&page->podium, context, body);
    } else {
        paint_footer(context, cut_bottom(&body, 24));
        if (view->bracket.format == FORMAT_KNOCKOUT) {
            knockout_tree_run(context, body);
        } else {
            round_robin_table_run(context, body);
        }
    }
}

const Page BRACKET_PAGE = {.path = BRACKET_PATH,
                           .run = run_bracket_page,
                           .state_size = sizeof(BracketPage),
                           .takes_no_text = true,
                           .keeps_match_running = true};
