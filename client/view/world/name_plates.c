#include "client/view/world/name_plates.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/emote.h"

#define NAME_HEIGHT 54.0F  // units above the tee's centre, clear of the tallest hat
#define CROWN_HEIGHT 12.0F // more, for a tee with a crown or a halo
#define SMALLEST_TEXT 10.0F
#define LINE_HEIGHT 1.15F // in ems
#define MOST_LINES_LIFTED 4.5F

// The size follows the window and not the FOV, so that a change of zoom renders no new glyphs.
static float text_size(const Camera *camera) {
    return fmaxf(22 * camera_window_scaling(camera), SMALLEST_TEXT);
}

static bool overlap(Rect a, Rect b) {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

bool name_plates_avoid_overlap(Rect *box, const Rect *placed, int32_t count) {
    const float highest = box->y - MOST_LINES_LIFTED * box->height;
    for (bool moved = true; moved && box->y >= highest;) {
        moved = false;
        for (int32_t i = 0; i < count; i++) {
            if (overlap(*box, placed[i])) {
                box->y = floorf(placed[i].y - box->height) - 1;
                moved = true;
            }
        }
    }
    return box->y >= highest;
}

static Vec2 anchor_of(const Camera *camera, const TeeAnimator *animator) {
    const bool crowned =
        auras_have(animator->auras, AURA_WINNER) || auras_have(animator->auras, AURA_GODLIKE);
    const Vec2 above = {0, -NAME_HEIGHT - (crowned ? CROWN_HEIGHT : 0)};
    return camera_world_to_pixel(camera, vec2_add(animator->motion.position, above));
}

static TextStyle name_style(const SeatContext *seat_context, const EntityArt *art, PlayerId id,
                            float size) {
    const Player *player = &seat_context->model->now->players[id];
    const bool resting = player->away || player->stance != STANCE_PLAYING;
    const float opacity = player->stage != seat_context->stage_id ? 0.45F : resting ? 0.7F : 1;
    return (TextStyle){size, colour_fade(seat_context_name_colour(seat_context, art, id), opacity),
                       ALIGN_CENTRE, .outline = true, .max_width = 11 * size};
}

// In order of id, so that stacked names do not swap places between frames.
void name_plates_draw(const RenderAssets *art, const Camera *camera,
                      const SeatContext *seat_context, const TeeViews *tee_views, bool clear) {
    const float size = text_size(camera) * (clear ? 1.3F : 1);
    Rect names[MAX_PLAYERS];
    int32_t name_count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const TeeView *tee_view = tee_views_find_drawn(tee_views, id);
        if (tee_view == NULL || !tee_view->alive) {
            continue;
        }
        Vec2 at = anchor_of(camera, &tee_view->animator);
        if (!rect_contains(rect_grow(camera->viewport, 6 * size), at)) {
            continue;
        }
        if ((id != seat_context->self || seat_context->model->recorded ||
             seat_context_is_spectating(seat_context)) &&
            tee_visibility(art->entity_art, &tee_view->skin, &tee_view->animator) > 0) {
            const char *name = model_name(seat_context->model, id);
            const TextStyle style = name_style(seat_context, art->entity_art, id, size);
            const float width = font_measure(art->font, name, style) + size / 3;
            Rect box = {at.x - width / 2, at.y - LINE_HEIGHT * size / 2, width, LINE_HEIGHT * size};
            if (name_plates_avoid_overlap(&box, names, name_count)) {
                names[name_count++] = box;
                if (clear) {
                    shape_rounded_rect(art->canvas, box, size / 4, COLOUR_OUTLINE);
                }
                font_draw(art->font, name, rect_centre(box), style);
                at.y = box.y;
            }
        } else {
            at.y += size / 2;
        }
        if (tee_view->emote_left > 0) {
            emote_draw_bubble(art->entity_art, tee_view->emote, at, 2.8F * size,
                              EMOTE_SECONDS - tee_view->emote_left);
        }
    }
}
