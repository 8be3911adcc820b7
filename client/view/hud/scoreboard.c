#include "client/view/hud/scoreboard.h"

#include "client/view/hud/hud_sprites.h"
#include "client/view/hud/ranking.h"
#include "shared/base/text.h"

#include <stdio.h>

#define PADDING 14.0F
#define TITLE_HEIGHT 62.0F
#define HEADING_HEIGHT 28.0F
#define FOOT_HEIGHT 22.0F
#define ROOMY_ROW 34.0F
#define TIGHT_ROW 21.0F
#define NARROW_TABLE 360.0F
#define WIDE_TABLE 560.0F

enum { STATISTIC_COUNT = 4, LEAST_ROWS = 3, MOST_TABLES = 4 };

// A range of rows from one team's ranking.
typedef struct {
    Team team;
    const IdList *ranking;
    int32_t first, rows;
    bool last; // the team's last table, which counts the players who do not fit
} Table;

// The right edge of a column.
static float column_end(Rect row, int32_t column) {
    const float pitch = CLAMP(row.width * 0.12F, 48, 62);
    return rect_right(row) - 10 - (float)(STATISTIC_COUNT - 1 - column) * pitch;
}

static void draw_statistics(const HudContext *hud, Rect row, PlayerId id, float size) {
    const Player *player = &hud->seat_context->model->now->players[id];
    const StatsRow *counted = &hud->seat_context->model->statistics[id];
    const int32_t values[STATISTIC_COUNT] = {player->score, counted->kills, counted->deaths,
                                             counted->ping_ms};
    const bool race = hud->seat_context->mode->race;
    if (seat_context_has_laps(hud->seat_context)) {
        painter_text(hud->painter, best_lap_text(player).text,
                     (Vec2){column_end(row, STATISTIC_COUNT - 2), rect_centre(row).y},
                     (TextStyle){size, COLOUR_WHITE, .align = ALIGN_RIGHT});
    }
    for (int32_t i = race ? STATISTIC_COUNT - 1 : 0; i < STATISTIC_COUNT; i++) {
        const Vec2 at = {column_end(row, i), rect_centre(row).y};
        const TextStyle style = {i == 0 ? size : size - 2, i == 0 ? COLOUR_WHITE : COLOUR_MUTED,
                                 .align = ALIGN_RIGHT};
        if (i == STATISTIC_COUNT - 1 && player->bot) {
            painter_text(hud->painter, "bot", at, style);
        } else {
            painter_number(hud->painter, values[i], at, style);
        }
    }
}

static void draw_row(const HudContext *hud, Rect row, const IdList *ranking, int32_t rank) {
    const UiPainter *painter = hud->painter;
    const PlayerId id = ranking->ids[rank];
    const Player *player = &hud->seat_context->model->now->players[id];
    const bool own = id == hud->seat_context->self;
    const float size = row.height > 28 ? 16.0F : 14.0F;
    const float middle = rect_centre(row).y;
    if (own || rank % 2 == 0) {
        painter_panel(painter, row, 6,
                      own ? colour_fade(COLOUR_GOLD, 0.25F) : colour_fade(COLOUR_WHITE, 0.05F));
    }
    if (!seat_context_is_free_play(hud->seat_context)) {
        painter_number(painter, rank + 1, (Vec2){row.x + 17, middle},
                       (TextStyle){12, COLOUR_MUTED, .align = ALIGN_CENTRE});
    }
    const TeeView *tee_view = tee_views_find(hud->tee_views, id);
    if (tee_view != NULL) {
        const Face face = player->eliminated ? FACE_PAIN : player->away ? FACE_BLINK : FACE_NORMAL;
        hud_portrait(painter, hud->entity_art, &tee_view->skin, face, (Vec2){row.x + 48, middle},
                     0.62F * row.height);
    }
    int32_t flag = 0;
    const bool carries = seat_context_carried_flag(hud->seat_context, id, &flag);
    const bool marked = carries || player->eliminated;
    Vec2 at = {row.x + 68, middle};
    // It stands on the portrait, where no name can imitate it.
    if (hud->seat_context->model->registered[id]) {
        hud_icon(painter, hud->entity_art, ICON_REGISTERED,
                 (Vec2){row.x + 59, middle + 0.24F * row.height}, 14, COLOUR_WHITE);
    }
    at.x +=
        13 + painter_text(
                 painter, model_name(hud->seat_context->model, id), at,
                 (TextStyle){size, player->eliminated || player->away ? COLOUR_MUTED : COLOUR_WHITE,
                             .max_width = column_end(row, 0) - at.x - (marked ? 56.0F : 34.0F)});
    if (marked) {
        hud_icon(painter, hud->entity_art, carries ? ICON_FLAG : ICON_SKULL, at, 18,
                 carries ? seat_context_flag_colour(hud->seat_context, hud->entity_art, flag)
                         : COLOUR_MUTED);
    }
    draw_statistics(hud, row, id, size);
}

static void draw_heading(const HudContext *hud, Rect row, Team team) {
    static const char *const FIGHT[STATISTIC_COUNT] = {"Score", "Kills", "Died", "Ping"};
    static const char *const RACE[STATISTIC_COUNT] = {"", "", "Best lap", "Ping"};
    static const char *const FREE_PLAY[STATISTIC_COUNT] = {"", "", "", "Ping"};
    const char *const *columns = seat_context_is_free_play(hud->seat_context) ? FREE_PLAY
                                 : hud->seat_context->mode->race              ? RACE
                                                                              : FIGHT;
    const float middle = rect_centre(row).y;
    const Colour backing =
        team == TEAM_NONE ? colour_fade(COLOUR_WHITE, 0.14F)
                          : colour_mix(team_colour(hud->entity_art, team), COLOUR_OUTLINE, 0.25F);
    const Colour colour = team == TEAM_NONE ? COLOUR_WHITE : colour_for_text_on(backing);
    painter_panel(hud->painter, row, 7, backing);
    painter_text(hud->painter,
                 team == TEAM_NONE
                     ? "Players"
                     : seat_context_team_name(hud->seat_context, hud->entity_art, team),
                 (Vec2){row.x + 10, middle},
                 (TextStyle){15, colour, .max_width = column_end(row, 0) - row.x - 50});
    for (int32_t i = 0; i < STATISTIC_COUNT; i++) {
        painter_text(hud->painter, columns[i], (Vec2){column_end(row, i), middle},
                     (TextStyle){12, colour, .align = ALIGN_RIGHT});
    }
}

static void draw_table(const HudContext *hud, Rect row, const Table *table) {
    draw_heading(hud, (Rect){row.x, row.y, row.width, HEADING_HEIGHT - 3}, table->team);
    row.y += HEADING_HEIGHT;
    const int32_t left = table->ranking->count - table->first;
    const bool overflows = table->last && left > table->rows;
    const int32_t shown = overflows ? table->rows - 1 : MIN(left, table->rows);
    const int32_t own = ranking_find(table->ranking, hud->seat_context->self);
    for (int32_t i = 0; i < shown; i++) {
        const int32_t rank = table->first + i;
        draw_row(hud, row, table->ranking, overflows && i == shown - 1 ? MAX(rank, own) : rank);
        row.y += row.height;
    }
    if (overflows) {
        char text[32];
        snprintf(text, sizeof text, "and %d more", left - shown);
        painter_text(hud->painter, text, rect_centre(row),
                     (TextStyle){13, COLOUR_MUTED, .align = ALIGN_CENTRE});
    }
}

static void draw_title(const HudContext *hud, Rect box) {
    const SeatContext *seat_context = hud->seat_context;
    const Stage *stage = seat_context->stage;
    char title[2 * NAME_SIZE] = "";
    char detail[2 * CHAT_SIZE] = "";
    Colour colour = COLOUR_GOLD;
    if (stage->phase != PHASE_RESULTS) {
        text_append(title, sizeof title, "%s", seat_context_title(seat_context));
        text_append(detail, sizeof detail, "%s · %s · %s", seat_context_goal(seat_context),
                    map_title(seat_context->model->map), seat_context->model->server_name);
    } else {
        const bool is_team = seat_context->mode->teams && stage->winning_team != TEAM_NONE;
        colour = is_team ? team_colour(hud->entity_art, stage->winning_team) : colour;
        seat_context_describe_winner(seat_context, hud->entity_art, title, sizeof title);
        text_append(title, sizeof title, "!");
        text_append(detail, sizeof detail, "%s", seat_context_title(seat_context));
        const int32_t seconds = seat_context_seconds_to_next_match(seat_context);
        if (seconds > 0) {
            text_append(detail, sizeof detail, " · Next match in %d", seconds);
        }
    }
    const float middle = rect_centre(box).x;
    painter_text(hud->painter, title, (Vec2){middle, box.y + 15},
                 (TextStyle){26, colour, ALIGN_CENTRE, .max_width = box.width});
    painter_text(hud->painter, detail, (Vec2){middle, box.y + 43},
                 (TextStyle){13, COLOUR_MUTED, ALIGN_CENTRE, .max_width = box.width});
}

static void draw_spectators(const HudContext *hud, Rect row, const IdList *spectators) {
    char text[512] = "";
    text_append(text, sizeof text, "Spectators (%d): ", spectators->count);
    for (int32_t i = 0; i < spectators->count; i++) {
        text_append(text, sizeof text, "%s%s", i > 0 ? ", " : "",
                    model_name(hud->seat_context->model, spectators->ids[i]));
    }
    painter_text(hud->painter, text, (Vec2){row.x + 10, rect_centre(row).y + 4},
                 (TextStyle){13, COLOUR_MUTED, .max_width = row.width - 20});
}

void scoreboard_draw(const HudContext *hud, Rect place) {
    const SeatContext *seat_context = hud->seat_context;
    const int32_t sides = seat_context->mode->teams ? 2 : 1;
    const Team teams[] = {sides == 2 ? TEAM_RED : TEAM_NONE, TEAM_BLUE};
    const IdList rankings[] = {ranking_of(seat_context, teams[0]),
                               ranking_of(seat_context, teams[1])};
    const IdList spectators = ranking_of(seat_context, TEAM_SPECTATORS);
    const int32_t longest = MAX(MAX(rankings[0].count, rankings[1].count), LEAST_ROWS);

    const float foot = spectators.count > 0 ? FOOT_HEIGHT : 0;
    const float trim = 2 * PADDING + TITLE_HEIGHT + HEADING_HEIGHT + foot;
    const int32_t most_rows = MAX(floor_to_int((place.height - trim) / TIGHT_ROW), LEAST_ROWS);
    const int32_t across = floor_to_int((place.width - PADDING) / (NARROW_TABLE + PADDING));
    const int32_t most_tables = MAX(MIN(across, MOST_TABLES) / sides, 1);
    const int32_t per_side = MIN((longest + most_rows - 1) / most_rows, most_tables);
    const int32_t rows = MIN((longest + per_side - 1) / per_side, most_rows);
    const int32_t tables = sides * per_side;
    const float pitch = fminf((place.width - PADDING) / (float)tables, WIDE_TABLE);
    const float row_height = fminf((place.height - trim) / (float)rows, ROOMY_ROW);

    Rect panel = rect_around(rect_centre(place), pitch * (float)tables + PADDING,
                             trim + (float)rows * row_height);
    panel.y = lerp(place.y, panel.y, 0.5F);
    const Rect inside = rect_grow(panel, -PADDING);
    painter_panel(hud->painter, panel, 16, COLOUR_SHEET);
    draw_title(hud, inside);
    for (int32_t i = 0; i < tables; i++) {
        const int32_t side = i / per_side;
        const Table table = {teams[side], &rankings[side], i % per_side * rows, rows,
                             .last = i % per_side == per_side - 1};
        draw_table(hud,
                   (Rect){inside.x + (float)i * pitch, inside.y + TITLE_HEIGHT, pitch - PADDING,
                          row_height},
                   &table);
    }
    if (spectators.count > 0) {
        draw_spectators(hud, (Rect){inside.x, rect_bottom(inside) - foot, inside.width, foot},
                        &spectators);
    }
}
