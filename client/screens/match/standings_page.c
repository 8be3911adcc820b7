#include "client/screens/match/standings_page.h"

#include "shared/base/text.h"

typedef struct {
    bool asks_to_clear;
} StandingsPage;

typedef struct {
    Rect place, name, matches, wins, points, gain;
} Columns;

static Columns columns_of(Rect row, bool compact) {
    Columns columns = {0};
    row = inset(row, 4);
    columns.place = cut_left(&row, 18);
    if (compact) {
        columns.gain = cut_right(&row, 20);
        row.width += 6;
    }
    columns.points = cut_right(&row, compact ? 42 : 70);
    columns.wins = cut_right(&row, compact ? 32 : 70);
    columns.matches = compact ? (Rect){0} : cut_right(&row, 70);
    columns.name = row;
    return columns;
}

static void paint_number(const Ui *ui, Rect cell, const char *sign, int32_t number,
                         TextStyle style) {
    if (cell.width > 0) {
        char text[16] = "";
        text_append(text, sizeof text, "%s%d", sign, number);
        ui_label(ui, cell, text, aligned(style, ALIGN_RIGHT));
    }
}

static bool is_local(const Model *model, const StandingsRow *row) {
    return model_seat_of(model, row->player) != NO_SEAT;
}

// Rows that are level share one.
static int32_t place_of(const StandingsRow *rows, int32_t index) {
    while (index > 0 && rows[index - 1].points == rows[index].points &&
           rows[index - 1].wins == rows[index].wins) {
        index--;
    }
    return index + 1;
}

static bool has_just_played(const Model *model, PlayerId id) {
    const Player *player = id != NOBODY ? &model->now->players[id] : NULL;
    return player != NULL && player->present && player->stage == model->ending.podium.stage &&
           player->team != TEAM_SPECTATORS;
}

static void paint_row(const PageContext *context, Rect area, int32_t index, bool compact) {
    const Ui *ui = context->ui;
    const Model *model = context->match->model;
    const StandingsRow *row = &model->ending.standings[index];
    const Columns columns = columns_of(area, compact);
    if (is_local(model, row)) {
        painter_panel(&ui->painter, (Rect){area.x, area.y + 1, area.width, area.height - 2}, 8,
                      COLOUR_TILE);
    }
    const int32_t place = place_of(model->ending.standings, index);
    const TextStyle style = {.size = compact ? 15 : 17,
                             .colour = place == 1              ? COLOUR_GOLD
                                       : row->player == NOBODY ? COLOUR_MUTED
                                                               : COLOUR_WHITE};
    paint_number(ui, columns.place, "", place, TEXT_NOTE);
    ui_label(ui, columns.name, row->name, style);
    paint_number(ui, columns.matches, "", row->matches, style);
    paint_number(ui, columns.wins, "", row->wins, style);
    paint_number(ui, columns.points, "", row->points, style);
    if (has_just_played(model, row->player)) {
        paint_number(ui, columns.gain, "+", row->last_points,
                     (TextStyle){.size = 12, .colour = COLOUR_MINT});
    }
}

void standings_table_paint(const PageContext *context, Rect *rest, int32_t rows, float row_height,
                           bool compact) {
    const Model *model = context->match->model;
    const TextStyle heading = {compact ? 12 : 14, COLOUR_MUTED, .align = ALIGN_RIGHT};
    const Columns columns = columns_of(cut_top(rest, 12), compact);
    if (!compact) {
        ui_label(context->ui, columns.matches, "Played", heading);
    }
    ui_label(context->ui, columns.wins, "Won", heading);
    ui_label(context->ui, columns.points, "Points", heading);
    int32_t first_local = 0;
    while (first_local < model->ending.standings_count &&
           !is_local(model, &model->ending.standings[first_local])) {
        first_local++;
    }
    const bool is_left_out = first_local >= rows && first_local < model->ending.standings_count;
    for (int32_t i = 0; i < rows; i++) {
        const Rect row = cut_top(rest, row_height - UI_GAP);
        paint_row(context, (Rect){row.x, row.y, row.width, row_height},
                  is_left_out && i == rows - 1 ? first_local : i, compact);
    }
}

static void run_clear_button(const PageContext *context, Rect row) {
    StandingsPage *page = context->state;
    if (ui_button(context->ui, row, page->asks_to_clear ? "Really clear them?" : "Clear standings",
                  BUTTON_DANGER)) {
        if (page->asks_to_clear) {
            page_add_action(context, APP_HOST_ACTION)->host_action =
                (HostAction){.kind = HOST_ACTION_CLEAR_STANDINGS};
        }
        page->asks_to_clear = !page->asks_to_clear;
    }
}

static void run_standings_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const Model *model = context->match->model;
    const int32_t count = model->ending.standings_count;
    Rect footer = cut_bottom(&body, UI_ROW);
    const bool may_clear = count > 0 && model->host.settings.allowed[HOST_ACTION_CLEAR_STANDINGS];
    const Rect button = may_clear ? cut_right(&footer, 200) : (Rect){0};
    ui_paragraph(ui, &footer, "Points: 5 for a win, 3 for second, 2 for third, else 1.", TEXT_NOTE);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    if (count == 0) {
        ui_paragraph(ui, &rest, "Nobody has finished a match yet.", TEXT_BODY);
    } else {
        standings_table_paint(context, &rest, count, 34, false);
    }
    ui_scroll_end(ui, rest);
    if (may_clear) {
        run_clear_button(context, button);
    }
}

const Page STANDINGS_PAGE = {.path = "/match/standings",
                             .title = "Tonight's standings",
                             .size = {640, 520},
                             .run = run_standings_page,
                             .state_size = sizeof(StandingsPage)};
