#include "view/tags.h"

#include "figures/emote.h"

#define NAME_HEIGHT 54.0F // units above the tee's centre, clear of the tallest hat
#define SMALLEST_TEXT 10.0F

// The size follows the window and not the FOV, so that a change of zoom renders no new glyphs.
static float text_size(const Camera *camera) {
    return fmaxf(22 * camera_window_scaling(camera), SMALLEST_TEXT);
}

void tags_draw(const Art *art, const Camera *camera, const Outlook *outlook, const SeenTee *tee,
               const Actor *actor) {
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
        emote_draw_bubble(art->figures, actor->emote, at, 2.6F * size,
                          EMOTE_SECONDS - actor->emote_left);
    }
}
