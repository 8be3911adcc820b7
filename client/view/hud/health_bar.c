#include "client/view/hud/health_bar.h"

#include "client/view/hud/hud_sprites.h"

#define PADDING 8.0F
#define EMPTY_FLASH 0.25 // seconds

enum { MOST_ICONS = 10 };

typedef struct {
    Icon icon;
    Colour tint, colour; // the icon's tint, and the colour of the bar that replaces too many icons
    int32_t value, most;
    float pulse; // extra icon size, as a fraction
    Colour empty_colour;
} Gauge;

static void draw_bar(const HudContext *hud, Rect row, const Gauge *gauge) {
    const UiPainter *painter = hud->painter;
    const float middle = rect_centre(row).y;
    const Rect track = {row.x + 28, middle - 5, row.width - 62, 10};
    Rect filled = track;
    filled.width *= saturate((float)gauge->value / (float)gauge->most);
    hud_icon(painter, hud->entity_art, gauge->icon, (Vec2){row.x + 11, middle},
             22 * (1 + gauge->pulse), gauge->tint);
    painter_panel(painter, track, 5, gauge->empty_colour);
    painter_panel(painter, filled, 5, gauge->colour);
    painter_number(painter, gauge->value, (Vec2){rect_right(row) - 2, middle},
                   (TextStyle){16, COLOUR_WHITE, .align = ALIGN_RIGHT});
}

static void draw_gauge(const HudContext *hud, Rect row, const Gauge *gauge) {
    const UiPainter *painter = hud->painter;
    if (gauge->most > MOST_ICONS) {
        draw_bar(hud, row, gauge);
        return;
    }
    const float pitch = row.width / MOST_ICONS;
    for (int32_t i = 0; i < gauge->most; i++) {
        const Vec2 centre = {row.x + ((float)i + 0.5F) * pitch, rect_centre(row).y};
        if (i < gauge->value) {
            hud_icon(painter, hud->entity_art, gauge->icon, centre, pitch * (1 + gauge->pulse),
                     gauge->tint);
        } else {
            hud_empty_icon(painter, hud->entity_art, gauge->icon, centre, 0.72F * pitch,
                           gauge->empty_colour);
        }
    }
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
        {ICON_HEART, COLOUR_WHITE, COLOUR_ALARM, tee->health, rules->max_health,
         0.25F * hud_low_health_pulse(hud), empty_colour},
        {ICON_SHIELD, COLOUR_WHITE, COLOUR_GOLD, tee->armor, rules->max_armor, 0, empty_colour},
        ammo_gauge(hud, &tee->arms, empty_colour)};
    Rect row = rect_grow(place, -PADDING);
    row.height /= (float)COUNT_OF(gauges);
    Rect panel = place;
    for (int32_t i = 0; i < COUNT_OF(gauges); i++) {
        panel.height -= gauges[i].most == 0 ? row.height : 0;
    }
    painter_panel(hud->painter, panel, 12, COLOUR_PANEL);
    for (int32_t i = 0; i < COUNT_OF(gauges); i++) {
        if (gauges[i].most > 0) {
            draw_gauge(hud, row, &gauges[i]);
            row.y += row.height;
        }
    }
}
