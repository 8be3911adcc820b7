// What players have just said, in the world. A bubble hangs below its tee, where it hides neither
// the name nor an emote.
#include "view/hud/items.h"

#define BUBBLE_SECONDS 5.0
#define BUBBLE_WIDTH 190.0F
#define LINE_PITCH 16.0F
#define HANG 26.0F // world units from the tee's middle to the bubble's tip

static void draw_bubble(const Pen *pen, Vec2 tip, const ChatEntry *entry) {
    const float opacity = opacity_at(entry->age, BUBBLE_SECONDS);
    const Colour paper = colour_fade(channel_colour(entry->channel), opacity);
    const TextStyle style = {13, colour_fade(COLOUR_INK, opacity), ALIGN_CENTRE,
                             .max_width = BUBBLE_WIDTH};
    char first[CHAT_SIZE];
    const char *rest = pen_wrap(pen, entry->text, style, first, sizeof first);
    const float width = fmaxf(pen_measure(pen, first, style), pen_measure(pen, rest, style)) + 18;
    const float height = (rest[0] != '\0' ? 2 * LINE_PITCH : LINE_PITCH) + 8;
    const Rect box = {tip.x - width / 2, tip.y + 7, width, height};
    pen_panel(pen, rect_grow(box, 1.5F), 9.5F, style.colour);
    pen_panel(pen, box, 8, paper);
    canvas_triangle(pen->art->canvas, (Paint){0}, (Vertex){pen_to_pixel(pen, tip), .colour = paper},
                    (Vertex){pen_to_pixel(pen, (Vec2){tip.x + 6, box.y + 1}), .colour = paper},
                    (Vertex){pen_to_pixel(pen, (Vec2){tip.x - 6, box.y + 1}), .colour = paper});
    pen_text(pen, first, (Vec2){tip.x, box.y + 12}, style);
    pen_text(pen, rest, (Vec2){tip.x, box.y + 12 + LINE_PITCH}, style);
}

void bubbles_draw(const Hud *hud) {
    const Journal *journal = hud->journal;
    IdSet spoken = {0};
    for (int32_t i = 0; i < journal->chat_count && journal->chat[i].age < BUBBLE_SECONDS; i++) {
        const ChatEntry *entry = &journal->chat[i];
        const SeenTee *tee = model_tee(hud->outlook->model, entry->from_id);
        if (tee == NULL || tee->core.state != TEE_ALIVE || cast_playing(hud->cast, tee) == NULL ||
            id_set_has(&spoken, tee->id)) {
            continue;
        }
        id_set_add(&spoken, tee->id);
        const Vec2 tip = vec2_add(vec2_of(tee->position), (Vec2){0, HANG});
        draw_bubble(hud->pen, pen_from_pixel(hud->pen, camera_world_to_pixel(hud->camera, tip)),
                    entry);
    }
}
