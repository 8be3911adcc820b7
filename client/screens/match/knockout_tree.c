#include "client/screens/match/knockout_tree.h"

#include "client/screens/match/bracket_card.h"
#include "client/view/hud/tournament_text.h"

// Up to this many rounds run from left to right. More run from both edges to the middle, where the
// final stands above the semi-finals.
enum { ONE_SIDED_ROUNDS = 3 };

typedef struct {
    const Bracket *bracket;
    Rect area;
    bool is_two_sided;
    float column_pitch, gap;
    float card_height, caption_size;
} TreeLayout;

static TreeLayout layout_for(const Bracket *bracket, Rect area) {
    TreeLayout layout = {bracket, .is_two_sided = bracket->round_count > ONE_SIDED_ROUNDS};
    const int32_t columns =
        layout.is_two_sided ? 2 * (bracket->round_count - 1) : bracket->round_count;
    const int32_t rows = bracket->match_count / (layout.is_two_sided ? 4 : 2);
    layout.caption_size = rows > 4 ? 15.0F : rows > 2 ? 18.0F : 24.0F;
    cut_top(&area, layout.caption_size / 2);
    layout.area = area;
    layout.gap = columns > 6 ? 14.0F : columns > 3 ? 22.0F : 64.0F;
    layout.column_pitch = (area.width + layout.gap) / (float)columns;
    layout.card_height = area.height / (float)rows * (rows > 4 ? 0.88F : rows > 2 ? 0.76F : 0.6F);
    return layout;
}

// The final, or the match for third place.
static Rect last_card(const TreeLayout *layout, bool is_final) {
    const Rect area = layout->area;
    const float width = layout->column_pitch - layout->gap;
    const float height = layout->card_height;
    if (layout->is_two_sided) {
        return rect_around(
            (Vec2){rect_centre(area).x, area.y + area.height * (is_final ? 0.2F : 0.84F)},
            width * (is_final ? 1.9F : 1.5F), area.height * (is_final ? 0.2F : 0.15F));
    }
    const float third_height = fminf(0.8F * height, 0.18F * area.height);
    return is_final
               ? (Rect){rect_right(area) - width, rect_centre(area).y - height / 2, width, height}
               : (Rect){rect_right(area) - width, rect_bottom(area) - third_height - 8, width,
                        third_height};
}

// A round starts at the index that leaves twice its number of matches.
static int32_t matches_in_round_of(const Bracket *bracket, int32_t index) {
    int32_t count = bracket->match_count / 2;
    while (count > 1 && index >= bracket->match_count - count) {
        count /= 2;
    }
    return count;
}

static Rect card_of(const TreeLayout *layout, int32_t index) {
    const Bracket *bracket = layout->bracket;
    int32_t count = matches_in_round_of(bracket, index);
    if (count == 1) {
        return last_card(layout, bracket_is_final(bracket, index));
    }
    const int32_t position = index - (bracket->match_count - 2 * count);
    count /= layout->is_two_sided ? 2 : 1;
    const Rect area = layout->area;
    const float width = layout->column_pitch - layout->gap;
    const float from_edge = layout->column_pitch * (float)bracket->matches[index].round + width / 2;
    return rect_around(
        (Vec2){position < count ? area.x + from_edge : rect_right(area) - from_edge,
               area.y + area.height * ((float)(position % count) + 0.5F) / (float)count},
        width, layout->card_height);
}

static void paint_segment(const UiPainter *painter, Vec2 a, Vec2 b, Colour colour) {
    const Rect line = {fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
    painter_panel(painter, rect_grow(line, 1), 0, colour);
}

// From middle to middle: the cards cover the ends.
static void paint_link(const UiPainter *painter, const TreeLayout *layout, int32_t from,
                       int32_t to) {
    const Vec2 start = rect_centre(card_of(layout, from));
    const Vec2 end = rect_centre(card_of(layout, to));
    const bool goes_up = layout->is_two_sided && bracket_is_final(layout->bracket, to);
    const float x = goes_up ? start.x : (start.x + end.x) / 2;
    const Colour colour = layout->bracket->matches[from].outcome == OUTCOME_OPEN
                              ? COLOUR_LILAC
                              : colour_mix(COLOUR_GOLD, COLOUR_WELL, 0.35F);
    paint_segment(painter, start, (Vec2){x, start.y}, colour);
    paint_segment(painter, (Vec2){x, start.y}, (Vec2){x, end.y}, colour);
    paint_segment(painter, (Vec2){x, end.y}, end, colour);
}

// Over the top card of each column, and over the last two matches.
static void paint_caption(const Ui *ui, const TreeLayout *layout, int32_t index) {
    const Bracket *bracket = layout->bracket;
    const Rect card = card_of(layout, index);
    const int32_t count = matches_in_round_of(bracket, index);
    if (count > 1 && index % (layout->is_two_sided ? count / 2 : count) != 0) {
        return;
    }
    const bool is_final = bracket_is_final(bracket, index);
    const float size = layout->caption_size * (is_final ? 1.4F : 1);
    const Rect line = {card.x, card.y - 1.5F * size, card.width, 1.3F * size};
    const TextStyle style = {size, is_final ? COLOUR_GOLD : COLOUR_MUTED, .align = ALIGN_CENTRE};
    const TournamentText caption = tournament_round_text(bracket, index);
    // It hides a line that runs behind it.
    painter_panel(&ui->painter,
                  rect_around(rect_centre(line), painter_measure(&ui->painter, caption.text, style),
                              line.height),
                  0, COLOUR_WELL);
    ui_label(ui, line, caption.text, style);
}

void knockout_tree_run(const PageContext *context, Rect area) {
    const Bracket *bracket = &context->match->model->tournament.bracket;
    const TreeLayout layout = layout_for(bracket, area);
    for (int32_t index = bracket->match_count / 2; index < bracket->match_count; index++) {
        for (int32_t side = 0; side < 2 && !bracket_is_for_third_place(bracket, index); side++) {
            paint_link(&context->ui->painter, &layout, bracket_source_match(bracket, index, side),
                       index);
        }
    }
    for (int32_t index = 0; index < bracket->match_count; index++) {
        paint_caption(context->ui, &layout, index);
        bracket_card_run(context, card_of(&layout, index), index);
    }
}
