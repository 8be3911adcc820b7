#include "client/screens/match/round_robin_table.h"

#include "client/screens/match/bracket_card.h"
#include "shared/base/text.h"
#include "shared/tournament/ranking.h"

enum { ROWS_PER_COLUMN = 16, FIGURES = 4, LEAST_CARDS = 4, CARDS_PER_COLUMN = 8 };

#define HEADING_HEIGHT 22.0F
#define HEADING_STYLE ((TextStyle){.size = 16, .colour = COLOUR_MUTED})

static float figure_size(float row_height) {
    return fminf(fmaxf(0.5F * row_height, fminf(0.62F * row_height, 19)), 36);
}

// Cuts the cells from the right of `row`. Single games have no game difference worth showing.
static void paint_figures(const PageContext *context, Rect *row, const char cells[FIGURES][16],
                          float cell_width, TextStyle style) {
    for (int32_t i = FIGURES - 1; i >= 0; i--) {
        if (i != 2 || context->match->model->tournament.bracket.best_of > 1) {
            ui_label(context->ui, cut_right(row, cell_width * (i < 2 ? 1 : 1.5F)), cells[i],
                     aligned(style, ALIGN_RIGHT));
        }
    }
}

static void paint_row(const PageContext *context, Rect row, int32_t place, const TableRow *entry,
                      float cell_width) {
    const Ui *ui = context->ui;
    painter_panel(&ui->painter, row, fminf(UI_RADIUS, row.height / 4),
                  bracket_entrant_is_local(context->match->model, entry->entrant) ? COLOUR_LILAC
                                                                                  : COLOUR_TILE);
    const float size = figure_size(row.height);
    const Colour colour = entry->withdrawn                ? COLOUR_MUTED
                          : place == 0 && entry->wins > 0 ? COLOUR_GOLD
                                                          : COLOUR_WHITE;
    row = inset(row, 10);
    char cells[FIGURES][16] = {""};
    text_append(cells[0], sizeof cells[0], "%d", entry->wins);
    text_append(cells[1], sizeof cells[1], "%d", entry->losses);
    text_append(cells[2], sizeof cells[2], "%s%d", entry->game_difference > 0 ? "+" : "",
                entry->game_difference);
    text_append(cells[3], sizeof cells[3], "%s%d", entry->score_difference > 0 ? "+" : "",
                entry->score_difference);
    paint_figures(context, &row, (const char(*)[16])cells, cell_width,
                  (TextStyle){size, .colour = colour});
    char number[8] = "–";
    if (!entry->withdrawn) {
        number[0] = '\0';
        text_append(number, sizeof number, "%d", place + 1);
    }
    ui_label(ui, cut_left(&row, 1.3F * size), number,
             (TextStyle){size, COLOUR_MUTED, .align = ALIGN_CENTRE});
    bracket_paint_entrant(context, row, entry->entrant, colour);
}

static void paint_table(const PageContext *context, Rect area) {
    static const char HEADINGS[FIGURES][16] = {"Won", "Lost", "Games", "Score"};
    const Bracket *bracket = &context->match->model->tournament.bracket;
    TableRow entries[MAX_ENTRANTS];
    ranking_table(bracket, entries);
    const int32_t columns = bracket->entrant_count > ROWS_PER_COLUMN ? 2 : 1;
    const int32_t rows = (bracket->entrant_count + columns - 1) / columns;
    const float pitch = fminf((area.height - HEADING_HEIGHT - UI_GAP) / (float)rows, 120);
    const float cell_width = fmaxf(1.7F * figure_size(pitch), 38);
    for (int32_t place = 0; place < bracket->entrant_count; place++) {
        Rect column = column_of(area, place / rows, columns);
        Rect heading = inset(cut_top(&column, HEADING_HEIGHT), 10);
        if (place % rows == 0) {
            paint_figures(context, &heading, HEADINGS, cell_width, HEADING_STYLE);
        }
        paint_row(context,
                  (Rect){column.x, column.y + pitch * (float)(place % rows), column.width,
                         pitch - fmaxf(3, pitch / 12)},
                  place, &entries[place], cell_width);
    }
}

// Those that have been called, then the next ones, and if there is still room the last results.
static int32_t choose_matches(const TournamentView *view, int32_t room, int32_t *chosen) {
    int32_t count = 0;
    for (; count < view->live.count; count++) {
        chosen[count] = view->live.items[count].match;
    }
    const int32_t total = view->bracket.match_count;
    for (int32_t i = 0; i < 2 * total && count < room; i++) {
        const int32_t index = i < total ? i : 2 * total - 1 - i;
        if ((view->bracket.matches[index].outcome == OUTCOME_OPEN) == (i < total) &&
            tournament_live_match(view, index) == NULL) {
            chosen[count++] = index;
        }
    }
    return count;
}

static void run_matches(const PageContext *context, Rect area, int32_t columns) {
    const TournamentView *view = &context->match->model->tournament;
    const int32_t at_once = view->bracket.entrant_count / 2;
    const int32_t rows = MAX((at_once + columns - 1) / columns, LEAST_CARDS);
    int32_t chosen[MAX_LIVE_MATCHES];
    const int32_t count = choose_matches(view, MIN(rows * columns, MAX_LIVE_MATCHES), chosen);
    int32_t decided = 0;
    for (int32_t i = 0; i < view->bracket.match_count; i++) {
        decided += view->bracket.matches[i].outcome != OUTCOME_OPEN;
    }
    char heading[64] = "";
    text_append(heading, sizeof heading, "Matches: %d of %d played", decided,
                view->bracket.match_count);
    ui_label(context->ui, cut_top(&area, HEADING_HEIGHT), heading, HEADING_STYLE);
    GridLayout grid = {&area, columns, .height = area.height / (float)rows - UI_GAP};
    for (int32_t i = 0; i < count; i++) {
        bracket_card_run(context, grid_next_cell(&grid), chosen[i]);
    }
}

void round_robin_table_run(const PageContext *context, Rect area) {
    const int32_t at_once = context->match->model->tournament.bracket.entrant_count / 2;
    const Rect side = cut_right(&area, 0.3F * area.width);
    cut_right(&area, UI_GAP);
    paint_table(context, area);
    run_matches(context, side, at_once > CARDS_PER_COLUMN ? 2 : 1);
}
