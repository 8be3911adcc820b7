// Signs that point at something: the crosshair, attackers, and flags out of view.
#include "view/hud/items.h"

#include "graphics/shapes.h"

#define HIT_SECONDS 0.25F
#define KILL_SECONDS 0.5F
#define WOUND_SECONDS 0.9F
#define STICK_REACH 150.0F // world units from the tee to a pad's crosshair
#define BADGE_RADIUS 17.0F
#define ARROW_REACH 26.0F // from the badge's centre

static Vec2 pointer_of(const Hud *hud) {
    const Hands *hands = hud->surroundings->hands;
    if (hands->device == DEVICE_PAD) {
        const Vec2 target = vec2_add_scaled(hud->camera->centre, hands->heading, STICK_REACH);
        return pen_from_pixel(hud->pen, camera_world_to_pixel(hud->camera, target));
    }
    return pen_from_pixel(hud->pen,
                          vec2_scale(hands->pointer, hud->surroundings->pixels_per_point));
}

void pointer_draw(const Hud *hud) {
    // The automatic camera is for an audience, and a stick has nothing to point at but a target.
    const bool by_stick = hud->surroundings->hands->device == DEVICE_PAD;
    const bool needless = hud->viewpoint->watching
                              ? by_stick || hud->viewpoint->mode == WATCH_AUTOMATIC
                              : by_stick && hud->surroundings->wheel.open;
    if (needless) {
        return;
    }
    const Pen *pen = hud->pen;
    const Tee *tee = hud_own_tee(hud);
    const Vec2 at = pointer_of(hud);
    crosshair_draw(pen->art->figures, tee != NULL ? tee->arms.in_hand : WEAPON_NONE,
                   pen_to_pixel(pen, at), 38 * pen->unit);
    const float kill = (float)hud->senses->since_kill / KILL_SECONDS;
    const float hit = (float)hud->senses->since_hit / HIT_SECONDS;
    if (kill < 1) {
        pen_icon(pen, ICON_HIT_MARKER, at, lerp(58, 76, kill),
                 colour_fade(COLOUR_ALARM, 2 - 2 * kill));
    } else if (hit < 1) {
        pen_icon(pen, ICON_HIT_MARKER, at, lerp(46, 58, hit),
                 colour_fade(COLOUR_WHITE, 2 - 2 * hit));
    }
}

static void draw_wound(const Pen *pen, Vec2 centre, Wound wound) {
    const float progress = (float)wound.age / WOUND_SECONDS;
    if (progress >= 1) {
        return;
    }
    const float radius = lerp(78, 92, progress) * pen->unit;
    const float opacity = 2 - 2 * progress;
    shape_arc(pen->art->canvas, centre, radius, 11 * pen->unit, wound.angle - 25.5F * DEGREE,
              wound.angle + 25.5F * DEGREE, colour_fade(COLOUR_INK, 0.7F * saturate(opacity)));
    shape_arc(pen->art->canvas, centre, radius, 7 * pen->unit, wound.angle - 24 * DEGREE,
              wound.angle + 24 * DEGREE, colour_fade(COLOUR_ALARM, opacity));
}

void wounds_draw(const Hud *hud) {
    const Pen *pen = hud->pen;
    const float distress = hud_distress(hud);
    if (distress > 0) {
        const Colour blood = colour_rgb(0xE01830);
        shape_vignette(pen->art->canvas, hud->camera->viewport, 70 * pen->unit,
                       colour_fade(blood, 0.55F * distress), colour_fade(blood, 0));
    }
    const SeenTee *tee = hud->outlook->tee;
    for (int32_t i = 0; tee != NULL && i < MAX_WOUNDS; i++) {
        draw_wound(pen, camera_world_to_pixel(hud->camera, vec2_of(tee->position)),
                   hud->senses->wounds[i]);
    }
}

// Where a ray from the middle of `area` leaves it, brought within `room`.
static Vec2 edge_toward(Rect area, Vec2 direction, Rect room) {
    const float reach = fminf(area.width / 2 / fmaxf(fabsf(direction.x), 0.001F),
                              area.height / 2 / fmaxf(fabsf(direction.y), 0.001F));
    const Vec2 exit = vec2_add_scaled(rect_centre(area), direction, reach);
    return (Vec2){CLAMP(exit.x, room.x, rect_right(room)),
                  CLAMP(exit.y, room.y, rect_bottom(room))};
}

void flag_arrows_draw(const Hud *hud, Rect place) {
    const Pen *pen = hud->pen;
    const Model *model = hud->outlook->model;
    const Rect seen = camera_visible_world(hud->camera);
    for (int32_t i = 0; i < model->flags.count; i++) {
        const SeenFlag *flag = &model->flags.items[i];
        const Vec2 position = vec2_of(flag->position);
        if (flag->stage != hud->outlook->stage_id || rect_contains(seen, position)) {
            continue;
        }
        const float angle = vec2_angle(vec2_sub(position, hud->camera->centre));
        const Vec2 direction = vec2_from_angle(angle);
        const Vec2 at = edge_toward(pen->area, direction, rect_grow(place, -ARROW_REACH - 6));
        const Colour colour = outlook_flag_colour(hud->outlook, flag->index);
        const bool flashing = flag->state != FLAG_HOME && hud_blinks(hud);
        shape_circle(pen->art->canvas, pen_to_pixel(pen, at), BADGE_RADIUS * pen->unit,
                     flashing ? COLOUR_WHITE : COLOUR_PANEL);
        pen_icon(pen, ICON_FLAG, at, 23, colour);
        icon_draw(pen->art->figures, ICON_ARROW,
                  pen_to_pixel(pen, vec2_add_scaled(at, direction, ARROW_REACH)), 18 * pen->unit,
                  angle, colour);
    }
}
