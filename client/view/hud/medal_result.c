#include "client/view/hud/medal_result.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"
#include "shared/sim/pause.h"

#define CARD_WIDTH 420.0F
#define CARD_HEIGHT 88.0F
#define MEDAL_SIZE 68.0F

static const struct {
    const char *won, *matched, *name, *offer;
} WORDS[MEDAL_COUNT] = {
    [MEDAL_NONE] = {.matched = "No medal for this lap"},
    [MEDAL_BRONZE] = {"You win the bronze medal!", "A bronze medal time", "Bronze",
                      "Race the bronze ghost"},
    [MEDAL_SILVER] = {"You win the silver medal!", "A silver medal time", "Silver",
                      "Race the silver ghost"},
    [MEDAL_GOLD] = {"You win the gold medal!", "A gold medal time", "Gold", "Race the gold ghost"},
    [MEDAL_AUTHOR] = {"You win the author's medal!", "An author's medal time", "The author's medal",
                      "Race the author's ghost"},
};

MedalResult medal_result_of(const Racer *racer) {
    const Medals *course = &racer->medals.course;
    const LapTimer *timer = &racer->timer;
    MedalResult result = {.won = medal_for_time(course, timer->time_ns)};
    const Split *earlier = bests_split(&timer->bests, FINISH_LINE);
    const bool is_new =
        result.won >= racer->medals.held &&
        result.won > medal_for_time(course, earlier != NULL ? earlier->time_ns : -1);
    text_copy(result.title, sizeof result.title,
              is_new ? WORDS[result.won].won : WORDS[result.won].matched);
    const Medal next = medal_after(MAX(result.won, racer->medals.held));
    // Between the times as they are shown, in whole milliseconds.
    const int64_t gap_ms = timer->time_ns / 1000000 - course->times_ns[next] / 1000000;
    const double gap = (double)gap_ms / 1000;
    if (result.won == MEDAL_AUTHOR) {
        text_append(result.detail, sizeof result.detail, "That is %.3f s ahead of the author",
                    fabs(gap));
    } else {
        text_append(result.detail, sizeof result.detail, "%s is %.3f s faster, at %s",
                    WORDS[next].name, fmax(gap, 0.001), lap_time_text(course->times_ns[next]).text);
    }
    text_copy(result.offer, sizeof result.offer, WORDS[next].offer);
    return result;
}

bool medal_result_shows(const HudContext *hud) {
    return hud->racer != NULL && racer_has_medal_result(hud->racer) &&
           hud->frame->pad_prompt[0] == '\0' &&
           !pause_halts_play(&hud->seat_context->model->now->pause);
}

static void draw_offer(const HudContext *hud, const char *offer, Vec2 at) {
    const InputState *input = hud->frame->input;
    KeyName key = input_state_key_label(input, ACTION_MEDAL_GHOST);
    if (key.text[0] == '\0' && !hud->seat_context->model->vote.open) {
        key = input_state_key_label(input, ACTION_VOTE_YES);
    }
    if (key.text[0] != '\0') {
        painter_key_hint(hud->painter, key.text, offer, at);
    }
}

void medal_result_draw(const HudContext *hud, Rect place) {
    const UiPainter *painter = hud->painter;
    const MedalResult result = medal_result_of(hud->racer);
    const float width = fminf(place.width, CARD_WIDTH);
    const Rect card = {rect_centre(place).x - width / 2, rect_bottom(place) - CARD_HEIGHT, width,
                       CARD_HEIGHT};
    painter_panel(painter, card, 14, COLOUR_SHEET);
    // A narrow view needs the room for the words.
    const float size = width < CARD_WIDTH ? MEDAL_SIZE / 2 : MEDAL_SIZE;
    const bool has_medal = result.won != MEDAL_NONE;
    hud_medal(painter, hud->entity_art, has_medal ? result.won : MEDAL_BRONZE, has_medal,
              (Vec2){card.x + 10 + size / 2, rect_centre(card).y}, size);
    const float left = card.x + size + 20;
    const float room = rect_right(card) - left - 8;
    const float scale = fminf(room / (CARD_WIDTH - MEDAL_SIZE - 28), 1);
    painter_text(
        painter, result.title, (Vec2){left, card.y + 20},
        (TextStyle){21 * scale, has_medal ? COLOUR_GOLD : COLOUR_WHITE, .max_width = room});
    painter_text(painter, result.detail, (Vec2){left, card.y + 43},
                 (TextStyle){14 * scale, COLOUR_WHITE, .max_width = room});
    draw_offer(hud, result.offer, (Vec2){left, card.y + 68});
}
