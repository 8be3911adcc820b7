#include "view/hud/items.h"

#include "base/text.h"

#define PADDING 10.0F

static const struct {
    const char *title;
    uint32_t rgb;
} SCOPES[] = {[VOTE_EVERYONE] = {"Everyone votes", 0xFFD23F},
              [VOTE_STAGE] = {"This stage votes", 0x6CCBFF},
              [VOTE_TEAM] = {"Your team votes", 0x8FF0A4}};

// Yes grows from the left and no from the right; the middle is those who have not answered.
static void draw_tally(const Pen *pen, Rect bar, const VoteMessage *vote) {
    const float voters = (float)MAX(vote->voters, 1);
    const float yes = bar.width * saturate((float)vote->yes / voters);
    const float no = bar.width * saturate((float)vote->no / voters);
    pen_panel(pen, bar, 3, colour_fade(COLOUR_WHITE, 0.2F));
    pen_panel(pen, (Rect){bar.x, bar.y, yes, bar.height}, 3, colour_rgb(0x5FD97A));
    pen_panel(pen, (Rect){rect_right(bar) - no, bar.y, no, bar.height}, 3, COLOUR_ALARM);
}

static float draw_answer(const Hud *hud, Vec2 at, Action action, const char *word, int32_t count) {
    char text[32] = "";
    text_append(text, sizeof text, "%s %d", word, count);
    const bool answered = hud->outlook->model->vote.answered;
    return pen_tip(hud->pen, answered ? "" : hands_label(hud->surroundings->hands, action).text,
                   text, at);
}

static void draw_question(const Pen *pen, const char *question, Vec2 at, float width) {
    const TextStyle style = {14, COLOUR_WHITE, .max_width = width};
    char first[CHAT_SIZE];
    const char *rest = pen_wrap(pen, question, style, first, sizeof first);
    pen_text(pen, first, (Vec2){at.x, at.y - (rest[0] != '\0' ? 8.0F : 0)}, style);
    pen_text(pen, rest, (Vec2){at.x, at.y + 8}, style);
}

void vote_draw(const Hud *hud, Rect place) {
    const Model *model = hud->outlook->model;
    const VoteMessage *vote = &model->vote;
    if (!vote->open) {
        return;
    }
    const Pen *pen = hud->pen;
    const Colour colour = colour_rgb(SCOPES[vote->scope].rgb);
    const Rect inside = rect_grow(place, -PADDING);
    pen_panel(pen, place, 12, colour);
    pen_panel(pen, rect_grow(place, -2), 10, colour_mix(COLOUR_INK, colour, 0.12F));
    char clock[16] = "";
    text_append(clock, sizeof clock, "%.0f s", ceil(fmax(model->vote_ends - hud->time, 0)));
    pen_text(pen, SCOPES[vote->scope].title, (Vec2){inside.x, place.y + 14},
             (TextStyle){12, .colour = colour});
    pen_text(pen, clock, (Vec2){rect_right(inside), place.y + 14},
             (TextStyle){12, colour, .align = ALIGN_RIGHT});
    draw_question(pen, vote->question, (Vec2){inside.x, place.y + 38}, inside.width);
    draw_tally(pen, (Rect){inside.x, place.y + 56, inside.width, 6}, vote);
    Vec2 at = {inside.x, rect_bottom(place) - 16};
    at.x += draw_answer(hud, at, ACTION_VOTE_YES, "Yes", vote->yes);
    draw_answer(hud, at, ACTION_VOTE_NO, "No", vote->no);
}
