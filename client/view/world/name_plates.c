#include "client/view/world/name_plates.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/emote.h"
#include "client/view/entities/flag_renderer.h"
#include "client/view/entities/team_mark.h"
#include "client/view/world/spawn_marker.h"

#define NAME_HEIGHT 63.0F  // units above the tee's centre, clear of the tallest hat
#define CROWN_HEIGHT 12.0F // more, for a tee with a crown or a halo
#define SMALLEST_TEXT 10.0F
#define LINE_HEIGHT 1.25F // in ems
#define MOST_LINES_LIFTED 4.5F

// The size follows the window and not the FOV, so that a change of zoom renders no new glyphs.
static float text_size(const Camera *camera) {
    return fmaxf(20 * camera_window_scaling(camera), SMALLEST_TEXT);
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

static Vec2 anchor_of(const Camera *camera, const SeatContext *seat_context,
                      const TeeView *tee_view) {
    const TeeAnimator *animator = &tee_view->animator;
    const bool crowned =
        auras_have(animator->auras, AURA_WINNER) || auras_have(animator->auras, AURA_GODLIKE);
    int32_t flag = 0;
    const float height = seat_context_carried_flag(seat_context, tee_view->id, &flag)
                             ? CARRIED_FLAG_HEIGHT + 14
                             : NAME_HEIGHT + (crowned ? CROWN_HEIGHT : 0);
    return camera_world_to_pixel(camera, vec2_add(animator->motion.position, (Vec2){0, -height}));
}

typedef struct {
    const char *name;
    TextStyle style;
    Colour background;
    Team mark; // of a teammate; otherwise TEAM_NONE
} NamePlate;

// A teammate's plate is light, with the team's colour and mark. Any other is dark.
static NamePlate plate_of(const SeatContext *seat_context, const EntityArt *art, PlayerId id,
                          float size, bool clear) {
    const Player *player = &seat_context->model->now->players[id];
    const bool resting = player->away || player->stance != STANCE_PLAYING;
    const float opacity = player->stage != seat_context->stage_id ? 0.45F : resting ? 0.7F : 1;
    const bool is_teammate =
        seat_context->mode->teams && player->team == seat_context->player->team;
    const Colour background = is_teammate ? team_name_colour(art, player->team)
                                          : colour_fade(COLOUR_OUTLINE, clear ? 1 : 0.82F);
    const Colour text =
        is_teammate ? COLOUR_OUTLINE : seat_context_name_colour(seat_context, art, id);
    return (NamePlate){model_name(seat_context->model, id),
                       {size, colour_fade(text, opacity), ALIGN_CENTRE, .max_width = 11 * size},
                       colour_fade(background, opacity),
                       is_teammate ? player->team : TEAM_NONE};
}

static float mark_width(const NamePlate *plate) {
    return plate->mark != TEAM_NONE ? 0.95F * plate->style.size : 0;
}

static void draw_plate(const RenderAssets *art, const NamePlate *plate, Rect box) {
    const float size = plate->style.size;
    const float opacity = (float)plate->background.alpha / 255;
    const Vec2 centre = rect_centre(box);
    if (plate->mark != TEAM_NONE) {
        shape_rounded_rect(art->canvas, box, box.height / 2, colour_fade(COLOUR_OUTLINE, opacity));
        box = rect_grow(box, -size / 14);
    }
    shape_rounded_rect(art->canvas, box, box.height / 2, plate->background);
    team_mark_draw(
        art->entity_art, plate->mark,
        transform_at((Vec2){box.x + 0.7F * size, centre.y}, 0.8F * size / TEAM_MARK_SIDE),
        colour_fade(COLOUR_WHITE, opacity));
    font_draw(art->font, plate->name, (Vec2){centre.x + mark_width(plate) / 2, centre.y},
              plate->style);
}

// In order of id, so that stacked names do not swap places between frames.
void name_plates_draw(const RenderAssets *art, const Camera *camera,
                      const SeatContext *seat_context, const TeeViews *tee_views, bool clear) {
    const float size = text_size(camera) * (clear ? 1.4F : 1);
    Rect placed[MAX_PLAYERS + 1] = {spawn_marker_area(art, camera, seat_context, tee_views)};
    int32_t placed_count = placed[0].height > 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const TeeView *tee_view = tee_views_find_drawn(tee_views, id);
        if (tee_view == NULL || !tee_view->alive) {
            continue;
        }
        Vec2 at = anchor_of(camera, seat_context, tee_view);
        if (!rect_contains(rect_grow(camera->viewport, 6 * size), at)) {
            continue;
        }
        if ((id != seat_context->self || seat_context->model->recorded ||
             seat_context_is_spectating(seat_context)) &&
            tee_visibility(art->entity_art, &tee_view->skin, &tee_view->animator) > 0) {
            const NamePlate plate = plate_of(seat_context, art->entity_art, id, size, clear);
            const float width =
                font_measure(art->font, plate.name, plate.style) + mark_width(&plate) + 0.8F * size;
            Rect box = {at.x - width / 2, at.y - LINE_HEIGHT * size / 2, width, LINE_HEIGHT * size};
            if (name_plates_avoid_overlap(&box, placed, placed_count)) {
                placed[placed_count++] = box;
                draw_plate(art, &plate, box);
                at.y = box.y;
            }
        } else {
            at.y += size / 2;
        }
        if (tee_view->emote_left > 0) {
            emote_draw_bubble(art->entity_art, tee_view->emote, at, 3.1F * size,
                              EMOTE_SECONDS - tee_view->emote_left);
        }
    }
}
