// /match/results: the replay's caption, and then the podium, the awards, the standings and the
// vote.
#include "client/screens/map_grid.h"
#include "client/screens/match/next_match_cards.h"
#include "client/screens/match/podium_panel.h"
#include "client/screens/match/standings_page.h"
#include "client/view/hud/hud_context.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define BAR_HEIGHT 64.0F
#define SIDE_WIDTH 290.0F
#define ROW_HEIGHT 30.0F

// Whoever was still fighting should not skip or vote by accident.
static const Seconds SKIP_DELAY = 0.5;
static const Seconds AWARDS_DELAY = 0.7;
static const Seconds VOTE_DELAY = 1.5;

static void paint_highlight(const PageContext *context, const SeatContext *seat_context, Vec2 at) {
    const UiPainter *painter = &context->ui->painter;
    const Model *model = seat_context->model;
    const Highlight *highlight = &model->ending.podium.highlight;
    TextStyle style = {24, seat_context_name_colour(seat_context, context->art, highlight->other),
                       ALIGN_RIGHT, .max_width = 300};
    if (highlight->other != NOBODY) {
        painter_text(painter, model_name(model, highlight->other), (Vec2){at.x - 48, at.y}, style);
        hud_weapon(painter, context->art, highlight->weapon, at, 32, COLOUR_WHITE);
        at.x += 48;
    } else {
        at.x -= painter_measure(painter, model_name(model, highlight->tee), style) / 2;
        hud_icon(painter, context->art, highlight->is_capture ? ICON_FLAG : ICON_SKULL,
                 (Vec2){at.x - 24, at.y}, 32, COLOUR_WHITE);
    }
    style.colour = seat_context_name_colour(seat_context, context->art, highlight->tee);
    painter_text(painter, model_name(model, highlight->tee), at, aligned(style, ALIGN_LEFT));
}

static void run_replay(const PageContext *context, const SeatContext *seat_context, Rect body) {
    EndingOverlay *overlay = context->screen;
    Ui *ui = context->ui;
    const UiPainter *painter = &ui->painter;
    const EndingModel *ending = &seat_context->model->ending;
    const Rect top = {0, 0, body.width, BAR_HEIGHT};
    painter_panel(painter, top, 0, COLOUR_WELL);
    painter_panel(painter, (Rect){0, BAR_HEIGHT, body.width * (float)ending->replay.progress, 4}, 0,
                  COLOUR_GOLD);
    ui_label(ui, inset(top, 24),
             ending->podium.highlight.is_capture ? "Replay: last capture" : "Replay: last kill",
             (TextStyle){.size = 22, .colour = COLOUR_GOLD});
    paint_highlight(context, seat_context, rect_centre(top));

    const bool has_pad = overlay->players[0].has_pad;
    const Rect button = {body.width - 184, 12, 160, UI_ROW};
    bool skips = ui_button(ui, button, has_pad ? "Skip (A)" : "Skip (Space)", BUTTON_PLAIN);
    ui_set_id(ui, "Skip");
    for (int32_t i = 0; i < overlay->count; i++) {
        skips |= overlay->players[i].input.nav == NAV_ACCEPT &&
                 context->now - overlay->replay_since > SKIP_DELAY;
    }
    overlay->skips_replay = skips;
}

static void paint_title(const PageContext *context, const SeatContext *seat_context, Rect area) {
    const Stage *stage = seat_context->stage;
    const EndingModel *ending = &seat_context->model->ending;
    const bool by_team = seat_context->mode->teams && stage->winning_team != TEAM_NONE;
    char text[CHAT_SIZE] = "";
    if (!by_team && ending->podium.count > 0 && ending->podium.entries[0].player == stage->winner) {
        text_append(text, sizeof text, "%s wins", ending->podium_profiles[0].name);
    } else {
        seat_context_describe_winner(seat_context, context->art, text, sizeof text);
    }
    const Colour colour =
        by_team ? colour_mix(team_colour(context->art, stage->winning_team), COLOUR_WHITE, 0.3F)
                : COLOUR_GOLD;
    ui_label(context->ui, cut_top(&area, 54), text,
             (TextStyle){48, colour, ALIGN_CENTRE, .outline = true});
    text[0] = '\0';
    text_append(text, sizeof text, "%s on %s", seat_context_title(seat_context),
                map_title(seat_context->model->map));
    ui_label(context->ui, cut_top(&area, 18), text,
             (TextStyle){17, COLOUR_WHITE, ALIGN_CENTRE, .outline = true});
}

static void paint_standings(const PageContext *context, Rect area) {
    const int32_t count = context->match->model->ending.standings_count;
    const int32_t rows = MIN(count, floor_to_int((area.height - 72) / ROW_HEIGHT));
    area.height = 72 + ROW_HEIGHT * (float)rows;
    painter_panel(&context->ui->painter, area, 16, COLOUR_SHEET);
    Rect rest = rect_grow(area, -10);
    ui_label(context->ui, inset(cut_top(&rest, 24), 4), "Tonight's standings",
             (TextStyle){.size = 19, .colour = COLOUR_GOLD});
    standings_table_paint(context, &rest, rows, ROW_HEIGHT, true);
}

static void paint_countdown(const PageContext *context, const SeatContext *seat_context,
                            Rect area) {
    const int32_t seconds = seat_context_seconds_to_next_match(seat_context);
    if (seconds > 0) {
        char text[TITLE_SIZE] = "";
        text_append(text, sizeof text, "Next match in %d", seconds);
        ui_label(context->ui, area, text,
                 (TextStyle){20, COLOUR_WHITE, ALIGN_CENTRE, .outline = true});
    }
}

static void run_podium(const PageContext *context, const SeatContext *seat_context, Rect body) {
    const EndingOverlay *overlay = context->screen;
    const EndingModel *ending = &seat_context->model->ending;
    const Seconds age = context->now - overlay->podium_since;
    Rect rest = inset(rect_around(rect_centre(body), ENDING_WIDTH, ENDING_HEIGHT), 16);
    cut_top(&rest, ending->vote.open ? 10 : 80);
    podium_confetti_paint(&context->ui->painter, age);
    Rect upper = cut_top(&rest, 384);
    cut_top(&rest, 8);
    const Rect left = cut_left(&upper, SIDE_WIDTH);
    const Rect right = cut_right(&upper, SIDE_WIDTH);
    paint_title(context, seat_context, cut_top(&upper, 84));
    podium_paint(context, seat_context, upper, age);
    if (age > AWARDS_DELAY) {
        podium_awards_paint(context, (Rect){left.x, left.y + 24, left.width, left.height - 24},
                            age - AWARDS_DELAY);
    }
    if (age > AWARDS_DELAY && ending->standings_count > 0) {
        paint_standings(context, (Rect){right.x, right.y + 24, right.width, right.height - 24});
    }
    if (!ending->vote.open) {
        paint_countdown(context, seat_context, cut_top(&rest, 60));
    } else if (age > VOTE_DELAY) {
        next_match_cards_run(context, seat_context, rest);
    }
}

static void run_ending_page(const PageContext *context, Rect body) {
    const EndingOverlay *overlay = context->screen;
    const Model *model = context->match->model;
    for (int32_t i = 0; i < overlay->count; i++) {
        SeatContext seat_context;
        if (overlay->players[i].takes_part &&
            seat_context_get(model, overlay->players[i].seat, &seat_context)) {
            painter_push_clip(&context->ui->painter, body);
            if (model->ending.replay.state == REPLAY_PLAYING) {
                run_replay(context, &seat_context, body);
            } else if (model->ending.replay.state == REPLAY_OFF) {
                run_podium(context, &seat_context, body);
            }
            painter_pop_clip(&context->ui->painter);
            return;
        }
    }
}

static void load_ending_page(const PageLoad *load) {
    if (load->match->model->ending.vote.open) {
        map_grid_load(load);
    }
}

const Page ENDING_PAGE = {.path = "/match/results",
                          .run = run_ending_page,
                          .load = load_ending_page,
                          .takes_no_text = true};
