#include "client/view/hud/lobby_panel.h"

#include "client/view/hud/match_status.h"
#include "shared/base/text.h"

#define PADDING 12.0F
#define ROW_HEIGHT 20.0F
#define HEADER_HEIGHT 48.0F
#define ADDRESS_HEIGHT 42.0F

static void draw_player(const HudContext *hud, Rect row, PlayerId id) {
    const SeatContext *seat_context = hud->seat_context;
    const Player *player = &seat_context->model->now->players[id];
    const float y = rect_centre(row).y;
    const float taken =
        painter_text(hud->painter, lobby_player_status(player), (Vec2){rect_right(row), y},
                     (TextStyle){13, lobby_player_colour(player), .align = ALIGN_RIGHT});
    painter_text(hud->painter, model_name(seat_context->model, id), (Vec2){row.x, y},
                 (TextStyle){15, seat_context_name_colour(seat_context, hud->entity_art, id),
                             .max_width = row.width - taken - 8});
}

static void draw_header(const HudContext *hud, Rect inside) {
    painter_text(hud->painter, "Lobby", (Vec2){inside.x, inside.y + 8},
                 (TextStyle){19, .colour = COLOUR_GOLD});
    painter_text(hud->painter, lobby_ready_text(hud->seat_context).text,
                 (Vec2){rect_right(inside), inside.y + 8},
                 (TextStyle){14, COLOUR_WHITE, .align = ALIGN_RIGHT});
    painter_text(hud->painter, match_name_text(hud->seat_context).text,
                 (Vec2){inside.x, inside.y + 30},
                 (TextStyle){14, COLOUR_MUTED, .max_width = inside.width});
}

void lobby_panel_draw(const HudContext *hud, Rect place) {
    const IdList players = lobby_players(hud->seat_context->model->now);
    const char *address = hud->frame->join_address;
    const float fixed = 2 * PADDING + HEADER_HEIGHT + (address != NULL ? ADDRESS_HEIGHT : 0);
    const int32_t rows = MIN(players.count, MAX((int32_t)((place.height - fixed) / ROW_HEIGHT), 1));
    const int32_t named = rows < players.count ? rows - 1 : rows;
    place.height = fixed + (float)rows * ROW_HEIGHT - 6;
    const Rect inside = rect_grow(place, -PADDING);
    painter_panel(hud->painter, place, 12, colour_fade(COLOUR_SHEET, 0.9F));
    draw_header(hud, inside);
    Rect row = {inside.x, inside.y + HEADER_HEIGHT - 4, inside.width, ROW_HEIGHT};
    for (int32_t i = 0; i < named; i++) {
        draw_player(hud, row, players.ids[i]);
        row.y += ROW_HEIGHT;
    }
    const TextStyle note = {13, COLOUR_MUTED, .max_width = inside.width};
    if (named < players.count) {
        char text[32] = "";
        text_append(text, sizeof text, "and %d more", players.count - named);
        painter_text(hud->painter, text, (Vec2){row.x, rect_centre(row).y}, note);
    }
    if (address != NULL) {
        painter_text(hud->painter, "Friends find it under Join, or at",
                     (Vec2){inside.x, rect_bottom(inside) - 24}, note);
        painter_text(hud->painter, address, (Vec2){inside.x, rect_bottom(inside) - 6},
                     (TextStyle){15, COLOUR_WHITE, .max_width = inside.width});
    }
}

typedef struct {
    Action action;
    const char *meaning;
} Hint;

// A vote takes the keys for ready and for the team.
static int32_t list_hints(const SeatContext *seat_context, Hint hints[3]) {
    int32_t count = 0;
    if (seat_context->player->team != TEAM_SPECTATORS && !vote_awaits_answer(seat_context->model)) {
        hints[count++] =
            (Hint){ACTION_VOTE_YES, seat_context->player->ready ? "Not ready" : "Ready"};
        if (seat_context->mode->teams) {
            hints[count++] = (Hint){ACTION_VOTE_NO, "Change team"};
        }
    }
    hints[count++] = (Hint){ACTION_MENU, "Menu"};
    return count;
}

// Returns their width.
static float draw_hints(const HudContext *hud, const UiPainter *painter, Vec2 at) {
    Hint hints[3];
    const int32_t count = list_hints(hud->seat_context, hints);
    float width = 0;
    for (int32_t i = 0; i < count; i++) {
        width += painter_key_hint(painter,
                                  input_state_key_label(hud->frame->input, hints[i].action).text,
                                  hints[i].meaning, (Vec2){at.x + width, at.y});
    }
    return width;
}

static float measure_hints(const HudContext *hud) {
    DrawList scratch = {0};
    UiPainter painter = *hud->painter;
    painter.list = &scratch;
    const float width = draw_hints(hud, &painter, (Vec2){0, 0});
    draw_list_release(&scratch);
    return width;
}

void lobby_prompt_draw(const HudContext *hud, Rect place) {
    if (hud->seat_context->model->recorded ||
        pause_halts_play(&hud->seat_context->model->now->pause)) {
        return;
    }
    const StatusText status = lobby_status_text(hud->seat_context);
    const TextStyle style = {16, hud->seat_context->player->ready ? COLOUR_AHEAD : COLOUR_WHITE,
                             ALIGN_CENTRE, .max_width = place.width - 2 * PADDING};
    const float hints = measure_hints(hud);
    const float width = fmaxf(hints, painter_measure(hud->painter, status.text, style));
    const Vec2 centre = rect_centre(place);
    painter_panel(hud->painter, rect_around(centre, width + 2 * PADDING, 62), 12,
                  colour_fade(COLOUR_SHEET, 0.9F));
    painter_text(hud->painter, status.text, (Vec2){centre.x, centre.y - 15}, style);
    draw_hints(hud, hud->painter, (Vec2){centre.x - hints / 2 + 6, centre.y + 13});
}
