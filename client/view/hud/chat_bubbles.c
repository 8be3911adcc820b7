#include "client/view/hud/chat_bubbles.h"

#include "client/view/hud/hud_shapes.h"

#define BUBBLE_SECONDS 5.0
#define BUBBLE_WIDTH 190.0F
#define LINE_PITCH 16.0F
#define TIP_OFFSET 26.0F // world units from the tee's middle to the bubble's tip

static void draw_bubble(const UiPainter *painter, Vec2 tip, const ChatEntry *entry) {
    const float opacity = opacity_at(entry->age, BUBBLE_SECONDS);
    const Colour background = colour_fade(channel_colour(entry->channel), opacity);
    const TextStyle style = {13, colour_fade(COLOUR_OUTLINE, opacity), ALIGN_CENTRE,
                             .max_width = BUBBLE_WIDTH};
    char first[CHAT_SIZE];
    const char *rest = painter_wrap(painter, entry->text, style, first, sizeof first);
    const float width =
        fmaxf(painter_measure(painter, first, style), painter_measure(painter, rest, style)) + 18;
    const float height = (rest[0] != '\0' ? 2 * LINE_PITCH : LINE_PITCH) + 8;
    const Rect box = {tip.x - width / 2, tip.y + 7, width, height};
    painter_panel(painter, rect_grow(box, 1.5F), 9.5F, style.colour);
    painter_panel(painter, box, 8, background);
    hud_triangle(painter, tip, (Vec2){tip.x + 6, box.y + 1}, (Vec2){tip.x - 6, box.y + 1},
                 background);
    painter_text(painter, first, (Vec2){tip.x, box.y + 12}, style);
    painter_text(painter, rest, (Vec2){tip.x, box.y + 12 + LINE_PITCH}, style);
}

void chat_bubbles_draw(const HudContext *hud) {
    const MessageLog *messages = hud->messages;
    IdSet spoken = {0};
    for (int32_t i = 0; i < messages->chat_count && messages->chat[i].age < BUBBLE_SECONDS; i++) {
        const ChatEntry *entry = &messages->chat[i];
        const VisibleTee *tee = model_tee(hud->seat_context->model, entry->from_id);
        if (tee == NULL || tee->core.state != TEE_ALIVE ||
            tee_views_find_tee(hud->tee_views, tee) == NULL || id_set_has(&spoken, tee->id)) {
            continue;
        }
        id_set_add(&spoken, tee->id);
        const Vec2 tip = vec2_add(vec2_of(tee->position), (Vec2){0, TIP_OFFSET});
        draw_bubble(hud->painter, hud_from_world(hud, tip), entry);
    }
}
