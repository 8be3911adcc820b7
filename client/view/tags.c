#include "view/tags.h"

#include "graphics/shapes.h"
#include "view/emotes.h"

#define NAME_HEIGHT 54.0F // units above the tee's centre, clear of the tallest hat
#define SMALLEST_TEXT 10.0F
#define POP_SECONDS 0.12F

// The size follows the window and not the FOV, so that a change of zoom renders no new glyphs.
static float text_size(const Camera *camera) {
    return fmaxf(22 * camera_window_scaling(camera), SMALLEST_TEXT);
}

// `swell` runs from 0 to 1 as the bubble opens.
static void draw_bubble(const Art *art, Vec2 tip, float size, const EmoteLook *look, float swell) {
    const TextStyle style = {.size = size, .colour = colour_rgb(look->rgb), .align = ALIGN_CENTRE};
    const float height = 1.6F * size * swell;
    const float width = fmaxf((font_measure(art->font, look->sign, style) + size) * swell, height);
    const Rect body = {tip.x - width / 2, tip.y - height - 0.5F * size, width, height};
    const Vec2 tail = {tip.x - 0.2F * size, tip.y - 0.3F * size};
    const float edge = 0.12F * size;
    shape_rounded_rect(art->canvas, rect_grow(body, edge), height, COLOUR_INK);
    shape_circle(art->canvas, tail, 0.22F * size + edge, COLOUR_INK);
    shape_rounded_rect(art->canvas, body, height, COLOUR_WHITE);
    shape_circle(art->canvas, tail, 0.22F * size, COLOUR_WHITE);
    if (swell == 1) {
        font_draw(art->font, look->sign, rect_centre(body), style);
    }
}

void tags_draw(const Art *art, const Camera *camera, const Outlook *outlook, const SeenTee *tee,
               const Actor *actor) {
    static const EmoteLook AWAY = {.sign = "zZ", .rgb = 0x5B6480};
    const float size = text_size(camera);
    Vec2 at =
        camera_world_to_pixel(camera, vec2_add(vec2_of(tee->position), (Vec2){0, -NAME_HEIGHT}));
    if (!rect_contains(rect_grow(camera->viewport, 6 * size), at)) {
        return;
    }
    const bool resting = tee->player.away || tee->player.stance != STANCE_PLAYING;
    if (tee->id != outlook->self || outlook_is_watching(outlook)) {
        const Colour colour = outlook_name_colour(outlook, tee->id);
        font_draw(art->font, model_name(outlook->model, tee->id), at,
                  (TextStyle){size, colour_fade(colour, resting ? 0.7F : 1), ALIGN_CENTRE,
                              .outline = true, .max_width = 11 * size});
        at.y -= size;
    }
    if (actor->emote_left > 0) {
        const float from_an_end = fminf(actor->emote_left, EMOTE_SECONDS - actor->emote_left);
        draw_bubble(art, at, 1.25F * size, emote_look(actor->emote),
                    saturate(from_an_end / POP_SECONDS));
    } else if (resting) {
        draw_bubble(art, at, size, &AWAY, 1);
    }
}
