#include "client/view/hud/banner_plate.h"

#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"

#define PADDING 12.0F
#define ONE_LINE_HEIGHT 38.0F
#define HEALTH_WIDTH 46.0F
#define WEAPON_WIDTH 60.0F
#define LEAST_SHRINK 0.7F

// Text that does not fit shrinks before it is cut.
static TextStyle fitted_style(const UiPainter *painter, const char *text, TextStyle style) {
    if (painter_measure(painter, text, (TextStyle){.size = style.size}) > style.max_width) {
        style.size *= style.size > 20 ? LEAST_SHRINK : 0.85F;
    }
    return style;
}

static void draw_count(const HudContext *hud, Icon icon, int32_t count, Vec2 at) {
    hud_icon(hud->painter, hud->entity_art, icon, (Vec2){at.x + 8, at.y}, 18, COLOUR_WHITE);
    painter_number(hud->painter, count, (Vec2){at.x + 19, at.y},
                   (TextStyle){16, .colour = COLOUR_WHITE});
}

void banner_plate_draw(const HudContext *hud, Rect place, const Banner *banner) {
    const UiPainter *painter = hud->painter;
    const bool is_tall = banner->detail[0] != '\0' || banner->has_health;
    const float height = is_tall ? place.height : ONE_LINE_HEIGHT;
    const float portrait_width = banner->portrait != NULL ? 0.9F * height : 0;
    const float left = PADDING + portrait_width + (banner->has_health ? HEALTH_WIDTH : 0);
    const float right = PADDING + (banner->weapon != WEAPON_NONE ? WEAPON_WIDTH : 0);
    const float room = fmaxf(place.width - left - right, 1);
    const TextStyle title = fitted_style(
        painter, banner->title, (TextStyle){24, banner->colour, ALIGN_CENTRE, .max_width = room});
    const TextStyle detail = fitted_style(
        painter, banner->detail, (TextStyle){14, COLOUR_WHITE, ALIGN_CENTRE, .max_width = room});
    const float text_width = fmaxf(painter_measure(painter, banner->title, title),
                                   painter_measure(painter, banner->detail, detail));
    const float width = left + text_width + right;
    const Rect plate = {rect_centre(place).x - width / 2, place.y, width, height};
    const float middle = rect_centre(plate).y;

    painter_push_opacity(painter, banner->opacity);
    painter_panel(painter, plate, 10, colour_fade(COLOUR_SHEET, 0.9F));
    painter_solid_rect(painter, (Rect){plate.x + 10, rect_bottom(plate) - 2, width - 20, 2},
                       banner->colour);
    if (banner->portrait != NULL) {
        hud_portrait(painter, hud->entity_art, &banner->portrait->skin, banner->face,
                     (Vec2){plate.x + PADDING / 2 + portrait_width / 2, middle + 1},
                     0.58F * height);
    }
    if (banner->has_health) {
        const float x = plate.x + left - HEALTH_WIDTH - 2;
        draw_count(hud, ICON_HEART, banner->health, (Vec2){x, middle - 10});
        draw_count(hud, ICON_SHIELD, banner->armor, (Vec2){x, middle + 10});
    }
    if (banner->weapon != WEAPON_NONE) {
        hud_weapon(painter, hud->entity_art, banner->weapon,
                   (Vec2){rect_right(plate) - right / 2, middle}, 24, COLOUR_WHITE);
    }
    const float x = plate.x + left + text_width / 2;
    painter_text(painter, banner->title,
                 (Vec2){x, banner->detail[0] != '\0' ? middle - 10 : middle - 1}, title);
    painter_text(painter, banner->detail, (Vec2){x, middle + 14}, detail);
    painter_pop_opacity(painter);
}
