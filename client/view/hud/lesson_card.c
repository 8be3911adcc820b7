#include "client/view/hud/lesson_card.h"

#include "client/controls/key_text.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/lesson_text.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define PADDING 12.0F
#define LINE_PITCH 22.0F
#define TEXT_SIZE 14.0F
#define SPACE 4.5F

// Where the next line goes.
typedef struct {
    const UiPainter *painter;
    const InputState *input;
    Rect line;
} Card;

// Draws a word or a key cap, and returns its width.
static float draw_piece(const Card *card, const UiPainter *painter, const char **text, Vec2 at,
                        Colour colour) {
    KeyName label;
    if (key_text_take_key(card->input, text, &label)) {
        return painter_key_cap(painter, label.text, at, ALIGN_LEFT, 1) + 1;
    }
    char word[64];
    const size_t length = 1 + strcspn(*text + 1, " {");
    snprintf(word, sizeof word, "%.*s", (int)length, *text);
    *text += length;
    return painter_text(painter, word, at, (TextStyle){TEXT_SIZE, .colour = colour});
}

// Up to the next space.
static float draw_word(const Card *card, const UiPainter *painter, const char **text, Vec2 at,
                       Colour colour) {
    float width = 0;
    while (**text != '\0' && **text != ' ') {
        width += draw_piece(card, painter, text, (Vec2){at.x + width, at.y}, colour);
    }
    return width;
}

// Wraps between words. `unseen` is for measuring them.
static void draw_sentence(Card *card, const UiPainter *unseen, const char *text, Colour colour) {
    float x = card->line.x;
    for (; *text != '\0'; text += strspn(text, " ")) {
        const char *word = text;
        const float width = draw_word(card, unseen, &text, (Vec2){0, 0}, colour);
        if (x > card->line.x && x + width > rect_right(card->line)) {
            x = card->line.x;
            card->line.y += LINE_PITCH;
        }
        draw_word(card, card->painter, &word, (Vec2){x, rect_centre(card->line).y}, colour);
        x += width + SPACE;
    }
    card->line.y += LINE_PITCH;
}

static void draw_progress(Card *card, const LessonState *lesson) {
    const float pitch = (card->line.width + 3) / LESSON_COUNT;
    for (LessonId id = 0; id < LESSON_COUNT; id++) {
        const bool is_done = id < lesson->id || (id == lesson->id && lesson->done_for > 0);
        painter_panel(card->painter,
                      (Rect){card->line.x + (float)id * pitch, card->line.y, pitch - 3, 4}, 2,
                      is_done            ? COLOUR_AHEAD
                      : id == lesson->id ? COLOUR_GOLD
                                         : colour_fade(COLOUR_MUTED, 0.3F));
    }
    card->line.y += 9;
}

static void draw_heading(Card *card, const LessonState *lesson) {
    const bool is_over = lesson->id == LESSON_COUNT;
    const float y = rect_centre(card->line).y;
    const float width = painter_text(
        card->painter, is_over ? "Tutorial complete!" : lesson_title(lesson->id),
        (Vec2){card->line.x, y},
        (TextStyle){18, .colour = is_over || lesson->done_for > 0 ? COLOUR_AHEAD : COLOUR_GOLD});
    if (!is_over) {
        const int32_t needed = lesson_info(lesson->id)->needed;
        for (int32_t i = 0; needed > 1 && i < needed; i++) {
            hud_circle(card->painter, (Vec2){card->line.x + width + 16 + 14 * (float)i, y}, 5,
                       i < lesson->successes ? COLOUR_AHEAD : colour_fade(COLOUR_MUTED, 0.4F));
        }
        char text[64] = "";
        text_append(text, sizeof text, "Tutorial · step %d of %d", (int)lesson->id + 1,
                    LESSON_COUNT);
        painter_text(card->painter, text, (Vec2){rect_right(card->line), y},
                     (TextStyle){12, COLOUR_MUTED, .align = ALIGN_RIGHT});
    }
    card->line.y += LINE_PITCH + 2;
}

static void draw_help(Card *card, const UiPainter *unseen, const LessonState *lesson,
                      LessonTaskKind task) {
    const LessonHelp help = lesson_help(lesson);
    if (help >= HELP_HINT) {
        draw_sentence(card, unseen, lesson_hint(lesson->id, task), COLOUR_GOLD);
    }
    if (lesson->missed_move) {
        draw_sentence(card, unseen, lesson_missed_move_text(lesson->id),
                      colour_mix(COLOUR_ALARM, COLOUR_WHITE, 0.35F));
    }
    if (help >= HELP_SKIP) {
        const bool has_key = input_state_key_label(card->input, ACTION_VOTE_YES).text[0] != '\0';
        draw_sentence(card, unseen,
                      has_key ? "Stuck? Press {vote_yes} to skip this step."
                              : "Stuck? Press {menu} to skip this step from the menu.",
                      COLOUR_MUTED);
    }
}

static void draw_contents(Card *card, const UiPainter *unseen, const SeatContext *seat_context) {
    const LessonState *lesson = &seat_context->stage->lesson;
    const LessonTaskKind task = lesson_task(seat_context->model, seat_context->self).kind;
    draw_progress(card, lesson);
    draw_heading(card, lesson);
    if (lesson->id == LESSON_COUNT) {
        char text[96] = "";
        text_append(text, sizeof text, "Your first match, against easy bots, starts in %d.",
                    MAX(seconds_in(TUTORIAL_END_STEPS - lesson->age), 1));
        draw_sentence(card, unseen, text, COLOUR_WHITE);
        draw_sentence(card, unseen, "In a match, {menu} opens the menu.", COLOUR_MUTED);
    } else if (task == TASK_NONE) {
        draw_sentence(card, unseen, "Well done!", COLOUR_WHITE);
    } else {
        draw_sentence(card, unseen, lesson_instruction(lesson->id, task, card->input),
                      COLOUR_WHITE);
        draw_help(card, unseen, lesson, task);
    }
}

void lesson_card_draw(const HudContext *hud, Rect place) {
    DrawList discarded = {0};
    UiPainter unseen = *hud->painter;
    unseen.list = &discarded;
    const Rect first_line = {place.x + PADDING, place.y + PADDING, place.width - 2 * PADDING,
                             LINE_PITCH};

    // The first pass finds the panel's height.
    Card card = {&unseen, hud->frame->input, first_line};
    draw_contents(&card, &unseen, hud->seat_context);
    place.height = card.line.y + PADDING / 2 - place.y;
    painter_panel(hud->painter, place, 12, colour_fade(COLOUR_SHEET, 0.9F));
    card = (Card){hud->painter, hud->frame->input, first_line};
    draw_contents(&card, &unseen, hud->seat_context);
    draw_list_release(&discarded);
}
