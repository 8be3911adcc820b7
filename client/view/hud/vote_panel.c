#include "client/view/hud/vote_panel.h"

#include "shared/base/text.h"

#define PADDING 10.0F

static const struct {
    const char *title;
    uint32_t rgb;
} SCOPES[] = {[VOTE_EVERYONE] = {"Everyone votes", 0xFFD23F},
              [VOTE_STAGE] = {"This stage votes", 0x6CCBFF},
              [VOTE_TEAM] = {"Your team votes", 0x8FF0A4}};

// Yes grows from the left and no from the right; the middle is those who have not answered.
static void draw_tally(const UiPainter *painter, Rect bar, const VoteMessage *vote) {
    const float voters = (float)MAX(vote->voters, 1);
    const float yes = bar.width * saturate((float)vote->yes / voters);
    const float no = bar.width * saturate((float)vote->no / voters);
    painter_panel(painter, bar, 3, colour_fade(COLOUR_WHITE, 0.2F));
    painter_panel(painter, (Rect){bar.x, bar.y, yes, bar.height}, 3, colour_rgb(0x5FD97A));
    painter_panel(painter, (Rect){rect_right(bar) - no, bar.y, no, bar.height}, 3, COLOUR_ALARM);
}

static float draw_answer(const HudContext *hud, Vec2 at, Action action, const char *word,
                         int32_t count) {
    char text[32] = "";
    text_append(text, sizeof text, "%s %d", word, count);
    const bool answered = hud->seat_context->model->vote.answered;
    return painter_key_hint(hud->painter,
                            answered ? "" : input_state_key_label(hud->frame->input, action).text,
                            text, at);
}

static void draw_question(const UiPainter *painter, const char *question, Vec2 at, float width) {
    const TextStyle style = {14, COLOUR_WHITE, .max_width = width};
    char first[CHAT_SIZE];
    const char *rest = painter_wrap(painter, question, style, first, sizeof first);
    painter_text(painter, first, (Vec2){at.x, at.y - (rest[0] != '\0' ? 8.0F : 0)}, style);
    painter_text(painter, rest, (Vec2){at.x, at.y + 8}, style);
}

void vote_panel_draw(const HudContext *hud, Rect place) {
    const Model *model = hud->seat_context->model;
    const VoteMessage *vote = &model->vote;
    if (!vote->open) {
        return;
    }
    const UiPainter *painter = hud->painter;
    const Colour colour = colour_rgb(SCOPES[vote->scope].rgb);
    const Rect inside = rect_grow(place, -PADDING);
    painter_panel(painter, place, 12, colour);
    painter_panel(painter, rect_grow(place, -2), 10, colour_mix(COLOUR_OUTLINE, colour, 0.12F));
    char clock[16] = "";
    text_append(clock, sizeof clock, "%.0f s", ceil(fmax(model->vote_ends - hud->time, 0)));
    painter_text(painter, SCOPES[vote->scope].title, (Vec2){inside.x, place.y + 14},
                 (TextStyle){12, .colour = colour});
    painter_text(painter, clock, (Vec2){rect_right(inside), place.y + 14},
                 (TextStyle){12, colour, .align = ALIGN_RIGHT});
    draw_question(painter, vote->question, (Vec2){inside.x, place.y + 38}, inside.width);
    draw_tally(painter, (Rect){inside.x, place.y + 56, inside.width, 6}, vote);
    Vec2 at = {inside.x, rect_bottom(place) - 16};
    at.x += draw_answer(hud, at, ACTION_VOTE_YES, "Yes", vote->yes);
    draw_answer(hud, at, ACTION_VOTE_NO, "No", vote->no);
}
