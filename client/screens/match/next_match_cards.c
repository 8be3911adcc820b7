#include "client/screens/match/next_match_cards.h"

#include "client/view/hud/hud_context.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define CARD_WIDTH 204.0F
#define CARD_HEIGHT 156.0F
#define CARD_GAP 14.0F
#define RIM 4.0F
#define PICTURE_HEIGHT 110.0F

static const char *label_of(const PageContext *context, const NextMatchMessage *vote,
                            int32_t choice) {
    return choice == CHOICE_REMATCH ? "Rematch"
                                    : map_list_title(context->maps, vote->maps[choice - 1].name);
}

static void move_cursor(const PageContext *context, EndingPlayer *player, int32_t count) {
    const Nav nav = player->input.nav;
    if (nav != NAV_LEFT && nav != NAV_RIGHT && nav != NAV_ACCEPT) {
        return;
    }
    context->ui->sound = UI_SOUND_HOVER;
    if (!player->shows_cursor) {
        player->shows_cursor = true;
    } else if (nav == NAV_ACCEPT) {
        player->choice = player->cursor;
        context->ui->sound = UI_SOUND_CLICK;
    } else {
        player->cursor = (player->cursor + (nav == NAV_LEFT ? count - 1 : 1)) % count;
    }
}

static void paint_tag(const Ui *ui, Vec2 corner, const char *text) {
    const TextStyle style = {13, COLOUR_WHITE, .align = ALIGN_CENTRE};
    const Rect tag = {corner.x, corner.y, painter_measure(&ui->painter, text, style) + 16, 22};
    painter_panel(&ui->painter, tag, 8, COLOUR_SHEET);
    ui_label(ui, tag, text, style);
}

static void paint_picture(const PageContext *context, Rect picture, const char *name) {
    const UiPainter *painter = &context->ui->painter;
    const ListedMap *map = context->maps != NULL ? map_list_find(context->maps, name) : NULL;
    if (map != NULL && map->picture != NULL) {
        painter_sprite(painter, map->picture, picture, (Rect){0, 0, 1, 1});
    } else {
        painter_panel(painter, picture, UI_RADIUS - RIM, COLOUR_WELL);
        ui_label(context->ui, picture, name, aligned(TEXT_NOTE, ALIGN_CENTRE));
    }
}

static void paint_caption(const PageContext *context, const SeatContext *seat_context, Rect area,
                          int32_t choice, bool lit) {
    const Ui *ui = context->ui;
    const NextMatchMessage *vote = &seat_context->model->ending.vote;
    const MapChoice *map = choice != CHOICE_REMATCH ? &vote->maps[choice - 1] : NULL;
    const Vec2 badge = rect_centre(cut_right(&area, 30));
    const int32_t votes = vote->votes[choice];
    hud_circle(&ui->painter, badge, 16, votes > 0 ? COLOUR_MINT : COLOUR_WELL);
    painter_number(
        &ui->painter, votes, badge,
        (TextStyle){18, votes > 0 ? COLOUR_OUTLINE : COLOUR_MUTED, .align = ALIGN_CENTRE});
    ui_label(ui, (Rect){area.x, area.y + 3, area.width, 20}, label_of(context, vote, choice),
             coloured(TEXT_BODY, lit ? COLOUR_OUTLINE : COLOUR_WHITE));
    ui_label(ui, (Rect){area.x, area.y + 22, area.width, 16},
             map == NULL                 ? seat_context_title(seat_context)
             : map->mod_title[0] != '\0' ? map->mod_title
                                         : mode_with_id(map->mode)->title,
             (TextStyle){.size = 13, .colour = lit ? COLOUR_OUTLINE : COLOUR_MUTED});
}

// Each local player's tee stands on the card that they chose, and under the one at their cursor.
static void paint_players(const PageContext *context, Rect card, int32_t choice) {
    const EndingOverlay *overlay = context->screen;
    const Model *model = context->match->model;
    const UiPainter *painter = &context->ui->painter;
    for (int32_t i = 0; i < overlay->count; i++) {
        const EndingPlayer *player = &overlay->players[i];
        if (!player->takes_part) {
            continue;
        }
        const TeeSkin skin =
            page_skin(context, &model->profiles[model->seats[player->seat].player], TEAM_NONE);
        const float x = rect_centre(card).x + 46 * ((float)i - (float)(overlay->count - 1) / 2);
        if (model->ending.vote.seat_choices[player->seat] == choice) {
            hud_portrait(painter, context->art, &skin, FACE_HAPPY,
                         (Vec2){x, card.y + PICTURE_HEIGHT - 20}, 38);
        } else if (player->shows_cursor && player->cursor == choice && overlay->count > 1 &&
                   model->ending.vote.winner == CHOICE_NONE) {
            hud_portrait(painter, context->art, &skin, FACE_NORMAL,
                         (Vec2){x, rect_bottom(card) + 20}, 28);
        }
    }
}

static void run_card(const PageContext *context, const SeatContext *seat_context, Rect card,
                     int32_t choice) {
    EndingOverlay *overlay = context->screen;
    Ui *ui = context->ui;
    const NextMatchMessage *vote = &seat_context->model->ending.vote;
    const bool is_open = vote->winner == CHOICE_NONE;
    const WidgetState widget =
        is_open ? ui_widget(ui, card, label_of(context, vote, choice)) : (WidgetState){0};
    if (widget.activated && overlay->players[0].takes_part) {
        overlay->players[0].choice = overlay->players[0].cursor = choice;
    }
    bool has_cursor = widget.hovered;
    bool lit = vote->winner == choice;
    for (const EndingPlayer *player = overlay->players;
         is_open && player < overlay->players + overlay->count; player++) {
        has_cursor |= player->takes_part && player->shows_cursor && player->cursor == choice;
        lit |= player->takes_part && vote->seat_choices[player->seat] == choice;
    }
    painter_panel(&ui->painter, rect_grow(card, has_cursor ? 4 : 2), UI_RADIUS + 3,
                  has_cursor ? COLOUR_WHITE : COLOUR_OUTLINE);
    painter_panel(&ui->painter, card, UI_RADIUS, lit ? COLOUR_GOLD : COLOUR_TILE);
    const Rect picture = {card.x + RIM, card.y + RIM, card.width - 2 * RIM, PICTURE_HEIGHT};
    paint_picture(context, picture,
                  choice == CHOICE_REMATCH ? seat_context->model->map->name
                                           : vote->maps[choice - 1].name);
    if (choice == vote->default_choice && vote->map_count > 0) {
        paint_tag(ui, (Vec2){picture.x + 5, picture.y + 5}, "Wins a tie");
    }
    paint_caption(context, seat_context,
                  (Rect){card.x + 10, rect_bottom(picture), card.width - 18,
                         card.height - PICTURE_HEIGHT - RIM},
                  choice, lit);
    paint_players(context, card, choice);
    if (!is_open && !lit) {
        painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_PANEL);
    }
}

static void paint_header(const PageContext *context, const SeatContext *seat_context, Rect row) {
    const Ui *ui = context->ui;
    const NextMatchMessage *vote = &seat_context->model->ending.vote;
    const TextStyle style = {20, COLOUR_WHITE, .outline = true};
    char text[CHAT_SIZE] = "";
    if (vote->winner != CHOICE_NONE) {
        text_append(text, sizeof text, "Next: %s", label_of(context, vote, vote->winner));
        ui_label(ui, row, text, coloured(aligned(style, ALIGN_CENTRE), COLOUR_GOLD));
        return;
    }
    text_copy(text, sizeof text, "Vote for the next match");
    if (vote->voters > 1) {
        text_append(text, sizeof text, " (%d of %d)", vote->chosen, vote->voters);
    }
    ui_label(ui, cut_left(&row, 330), text, style);
    const int32_t left = MAX(seat_context->stage->timer - NEXT_MATCH_ANNOUNCE_STEPS, 0);
    EndingOverlay *overlay = context->screen;
    overlay->vote_steps = MAX(overlay->vote_steps, MAX(left, 1));
    text[0] = '\0';
    text_append(text, sizeof text, "%d s", seconds_in(left));
    ui_label(ui, cut_right(&row, 52), text, aligned(style, ALIGN_RIGHT));
    ui_progress(ui, rect_around(rect_centre(row), row.width, 10),
                (float)left / (float)overlay->vote_steps);
}

void next_match_cards_run(const PageContext *context, const SeatContext *seat_context, Rect area) {
    EndingOverlay *overlay = context->screen;
    const NextMatchMessage *vote = &seat_context->model->ending.vote;
    const int32_t count = 1 + vote->map_count;
    const float width = (float)count * (CARD_WIDTH + CARD_GAP) - CARD_GAP;
    const Rect header = cut_top(&area, 30);
    paint_header(context, seat_context, inset(header, (header.width - fmaxf(width, 520)) / 2));
    for (int32_t i = 0; i < overlay->count && vote->winner == CHOICE_NONE; i++) {
        move_cursor(context, &overlay->players[i], count);
    }
    Rect card = {rect_centre(area).x - width / 2, area.y, CARD_WIDTH, CARD_HEIGHT};
    for (int32_t choice = 0; choice < count; choice++) {
        run_card(context, seat_context, card, choice);
        card.x += CARD_WIDTH + CARD_GAP;
    }
    if (vote->winner == CHOICE_NONE) {
        ui_label(context->ui, (Rect){area.x, area.y + CARD_HEIGHT + 40, area.width, 20},
                 overlay->players[0].has_pad ? "Left and right, then A"
                 : overlay->count > 1        ? "Click, or left and right, then Enter or A"
                                             : "Click, or use the arrow keys and Enter",
                 (TextStyle){14, COLOUR_MUTED, ALIGN_CENTRE, .outline = true});
    }
}
