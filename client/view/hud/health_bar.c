#include "client/view/hud/health_bar.h"

#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"

#define PADDING 4.0F
#define EMPTY_FLASH 0.25 // seconds

enum { MOST_SEGMENTS = 10 };

typedef struct {
    Icon icon;
    Colour tint, colour; // of the icon, and of the bar
    int32_t value, most;
    float height; // of its row
    float pulse;  // from 0 to 1
    Colour empty_colour;
} Gauge;

// A short one has a segment for each point, so that it can be read without the number.
static void draw_bar(const UiPainter *painter, Rect track, const Gauge *gauge) {
    const Colour colour = colour_mix(gauge->colour, COLOUR_WHITE, 0.6F * gauge->pulse);
    if (gauge->most > MOST_SEGMENTS) {
        painter_panel(painter, track, 2, gauge->empty_colour);
        track.width *= saturate((float)gauge->value / (float)gauge->most);
        painter_panel(painter, track, 2, colour);
        return;
    }
    // In whole pixels, so that all segments are alike.
    const float pixel = 1 / painter->unit;
    const float pitch = fmaxf(floorf(track.width / (float)gauge->most / pixel), 2) * pixel;
    const float gap = fmaxf(roundf(painter->unit), 1) * pixel;
    for (int32_t i = 0; i < gauge->most; i++) {
        painter_solid_rect(painter,
                           (Rect){track.x + (float)i * pitch, track.y, pitch - gap, track.height},
                           i < gauge->value ? colour : gauge->empty_colour);
    }
}

static void draw_gauge(const HudContext *hud, Rect row, const Gauge *gauge) {
    const float middle = rect_centre(row).y;
    const float thickness = row.height - 8;
    hud_icon(hud->painter, hud->entity_art, gauge->icon, (Vec2){row.x + 10, middle},
             row.height * (1 + 0.25F * gauge->pulse), gauge->tint);
    draw_bar(hud->painter, (Rect){row.x + 22, middle - thickness / 2, row.width - 46, thickness},
             gauge);
    painter_number(hud->painter, gauge->value, (Vec2){rect_right(row) - 3, middle},
                   (TextStyle){row.height - 2, COLOUR_WHITE, .align = ALIGN_RIGHT});
}

// The ninja has no ammo, so its row shows the seconds that are left.
static Gauge ammo_gauge(const HudContext *hud, const Inventory *arms, Colour empty_colour) {
    const Rules *rules = rules_for(hud->seat_context->model->rules, hud->seat_context->self);
    const Colour colour = weapon_colour(arms->in_hand);
    const bool ninja = arms->in_hand == WEAPON_NINJA;
    const bool counted = arms->in_hand != WEAPON_NONE && arms->ammo[arms->in_hand] >= 0;
    return (Gauge){.icon = ninja ? ICON_SKULL : ICON_AMMO,
                   .tint = colour,
                   .colour = colour,
                   .value = ninja ? seconds_in(arms->ninja_left) : arms->ammo[arms->in_hand],
                   .most = ninja     ? seconds_in(rules->ninja_time)
                           : counted ? rules->max_ammo
                                     : 0,
                   .height = 15,
                   .empty_colour = hud->feedback->since_empty < EMPTY_FLASH
                                       ? colour_fade(COLOUR_ALARM, 0.35F)
                                       : empty_colour};
}

void health_bar_draw(const HudContext *hud, Rect place) {
    const Tee *tee = hud_own_tee(hud);
    const Rules *rules = rules_for(hud->seat_context->model->rules, hud->seat_context->self);
    if (tee == NULL || stage_is_instagib(hud->seat_context->stage, rules)) {
        return;
    }
    const Colour empty_colour = colour_fade(COLOUR_WHITE, 0.2F);
    const Gauge gauges[] = {
        {ICON_HEART, COLOUR_WHITE, COLOUR_ALARM, tee->health, rules->max_health, 18,
         hud_low_health_pulse(hud), empty_colour},
        {ICON_SHIELD, COLOUR_WHITE, COLOUR_GOLD, tee->armor, rules->max_armor, 15, 0, empty_colour},
        ammo_gauge(hud, &tee->arms, empty_colour)};
    Rect row = rect_grow(place, -PADDING);
    for (int32_t i = 0; i < COUNT_OF(gauges); i++) {
        place.height -= gauges[i].most == 0 ? gauges[i].height : 0;
    }
    painter_panel(hud->painter, place, 8, COLOUR_PANEL);
    for (int32_t i = 0; i < COUNT_OF(gauges); i++) {
        if (gauges[i].most > 0) {
            row.height = gauges[i].height;
            draw_gauge(hud, row, &gauges[i]);
            row.y += row.height;
        }
    }
}
