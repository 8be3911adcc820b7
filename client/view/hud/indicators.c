#include "client/view/hud/indicators.h"

#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"

#define HIT_SECONDS 0.25F
#define KILL_SECONDS 0.5F
#define DAMAGE_SECONDS 0.9F
#define STICK_REACH 150.0F // world units from the tee to a pad's crosshair
#define BADGE_RADIUS 17.0F
#define AWAY_BADGE_RADIUS 25.0F // of a flag that is not home
#define ARROW_GAP 10.0F         // from the badge's edge to the arrow's centre

static Vec2 crosshair_position(const HudContext *hud) {
    const InputState *input = hud->frame->input;
    if (input->device == DEVICE_PAD) {
        const Vec2 target = vec2_add_scaled(hud->camera->centre, input->stick_aim, STICK_REACH);
        return hud_from_world(hud, target);
    }
    return painter_from_pixel(hud->painter,
                              vec2_scale(input->pointer, hud->frame->pixels_per_point));
}

void hud_crosshair_draw(const HudContext *hud) {
    // No crosshair for the automatic camera, nor for a stick while it is not aiming.
    const bool by_stick = hud->frame->input->device == DEVICE_PAD;
    const bool hidden = hud->camera_controller->spectating
                            ? by_stick || hud->camera_controller->mode == CAMERA_AUTOMATIC
                            : by_stick && hud->frame->wheel.open;
    if (hidden) {
        return;
    }
    const UiPainter *painter = hud->painter;
    const Tee *tee = hud_own_tee(hud);
    const Vec2 at = crosshair_position(hud);
    const CrosshairPrefs look = hud->frame->prefs->crosshair;
    hud_crosshair(painter, hud->entity_art, tee != NULL ? tee->arms.in_hand : WEAPON_NONE, at,
                  look);
    const float scale = (float)look.size / 100;
    const float kill = (float)hud->feedback->since_kill / KILL_SECONDS;
    const float hit = (float)hud->feedback->since_hit / HIT_SECONDS;
    if (kill < 1) {
        hud_icon(painter, hud->entity_art, ICON_HIT_MARKER, at, scale * lerp(58, 76, kill),
                 colour_fade(COLOUR_ALARM, 2 - 2 * kill));
    } else if (hit < 1) {
        hud_icon(painter, hud->entity_art, ICON_HIT_MARKER, at, scale * lerp(46, 58, hit),
                 colour_fade(COLOUR_WHITE, 2 - 2 * hit));
    }
}

static void draw_damage_arc(const UiPainter *painter, Vec2 centre, DamageIndicator indicator) {
    const float progress = (float)indicator.age / DAMAGE_SECONDS;
    if (progress >= 1) {
        return;
    }
    const float radius = lerp(78, 92, progress);
    const float opacity = 2 - 2 * progress;
    hud_arc(painter, centre, radius, 11, indicator.angle - 25.5F * DEGREE,
            indicator.angle + 25.5F * DEGREE,
            colour_fade(COLOUR_OUTLINE, 0.7F * saturate(opacity)));
    hud_arc(painter, centre, radius, 7, indicator.angle - 24 * DEGREE,
            indicator.angle + 24 * DEGREE, colour_fade(COLOUR_ALARM, opacity));
}

void damage_indicators_draw(const HudContext *hud) {
    const UiPainter *painter = hud->painter;
    const float pulse = hud_low_health_pulse(hud);
    if (pulse > 0) {
        const Colour blood = colour_rgb(0xE01830);
        hud_vignette(painter, painter->area, 70, colour_fade(blood, 0.55F * pulse),
                     colour_fade(blood, 0));
    }
    const VisibleTee *tee = hud->seat_context->tee;
    for (int32_t i = 0; tee != NULL && i < MAX_DAMAGE_INDICATORS; i++) {
        draw_damage_arc(painter, hud_from_world(hud, vec2_of(tee->position)),
                        hud->feedback->indicators[i]);
    }
}

// Where a ray from the centre of `area` leaves it, clamped to `room`.
static Vec2 edge_toward(Rect area, Vec2 direction, Rect room) {
    const float reach = fminf(area.width / 2 / fmaxf(fabsf(direction.x), 0.001F),
                              area.height / 2 / fmaxf(fabsf(direction.y), 0.001F));
    const Vec2 exit = vec2_add_scaled(rect_centre(area), direction, reach);
    return (Vec2){CLAMP(exit.x, room.x, rect_right(room)),
                  CLAMP(exit.y, room.y, rect_bottom(room))};
}

// A carried flag's is larger, and shows who has it. A dropped flag's lies on its side.
static void draw_flag_badge(const HudContext *hud, const VisibleFlag *flag, Vec2 at, float radius,
                            Colour colour) {
    const UiPainter *painter = hud->painter;
    const TeeView *carrier =
        flag->state == FLAG_CARRIED ? tee_views_find(hud->tee_views, flag->carrier) : NULL;
    if (flag->state != FLAG_HOME) {
        hud_circle(painter, at, radius + 2, COLOUR_OUTLINE);
        hud_circle(painter, at, radius, hud_blinks(hud) ? COLOUR_WHITE : colour);
    }
    hud_circle(painter, at, flag->state == FLAG_HOME ? radius : radius - 4, COLOUR_PANEL);
    if (carrier != NULL) {
        hud_icon(painter, hud->entity_art, ICON_FLAG, vec2_add(at, (Vec2){13, -22}), 36, colour);
        hud_portrait(painter, hud->entity_art, &carrier->skin, FACE_NORMAL,
                     vec2_add(at, (Vec2){0, 2}), 27);
    } else {
        hud_rotated_icon(painter, hud->entity_art, ICON_FLAG, at, 23,
                         flag->state == FLAG_DROPPED ? -35 * DEGREE : 0, colour);
    }
}

void flag_arrows_draw(const HudContext *hud, Rect place) {
    const UiPainter *painter = hud->painter;
    const Model *model = hud->seat_context->model;
    const Rect seen = camera_visible_world(hud->camera);
    for (int32_t i = 0; i < model->flags.count; i++) {
        const VisibleFlag *flag = &model->flags.items[i];
        const Vec2 position = vec2_of(flag->position);
        if (flag->stage != hud->seat_context->stage_id || rect_contains(seen, position)) {
            continue;
        }
        const float angle = vec2_angle(vec2_sub(position, hud->camera->centre));
        const Vec2 direction = vec2_from_angle(angle);
        const float radius = flag->state == FLAG_HOME ? BADGE_RADIUS : AWAY_BADGE_RADIUS;
        const float reach = radius + ARROW_GAP;
        const Vec2 at = edge_toward(painter->area, direction, rect_grow(place, -reach - 6));
        const Colour colour =
            seat_context_flag_colour(hud->seat_context, hud->entity_art, flag->index);
        draw_flag_badge(hud, flag, at, radius, colour);
        hud_rotated_icon(painter, hud->entity_art, ICON_ARROW,
                         vec2_add_scaled(at, direction, reach), radius + 1, angle, colour);
    }
}
