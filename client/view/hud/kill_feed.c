#include "client/view/hud/kill_feed.h"

#include "client/view/hud/hud_sprites.h"

#define KILL_SECONDS 6.0
#define ROW_PITCH 27.0F
#define PADDING 10.0F

static void draw_kill(const HudContext *hud, Rect row, const KillEntry *kill) {
    const UiPainter *painter = hud->painter;
    const float opacity = opacity_at(kill->age, KILL_SECONDS);
    const float icon_width = kill->weapon != WEAPON_NONE ? 52 : 28;
    TextStyle style = {14, .align = ALIGN_RIGHT,
                       .max_width = (row.width - icon_width) / 2 - PADDING};
    const float killer_width = painter_measure(painter, kill->killer.text, style);
    const float victim_width = painter_measure(painter, kill->victim.text, style);
    const float width = killer_width + icon_width + victim_width + 2 * PADDING;
    const Colour backing = kill->involves_self ? (Colour){122, 88, 16, 220} : COLOUR_PANEL;
    painter_panel(painter, (Rect){rect_right(row) - width, row.y, width, row.height}, 8,
                  colour_fade(backing, opacity));

    Vec2 at = {rect_right(row) - PADDING, rect_centre(row).y};
    style.colour = colour_fade(kill->victim.colour, opacity);
    at.x -= painter_text(painter, kill->victim.text, at, style) + icon_width / 2;
    if (kill->weapon != WEAPON_NONE) {
        hud_weapon(painter, hud->entity_art, kill->weapon, at, 19,
                   colour_fade(COLOUR_WHITE, opacity));
    } else {
        hud_icon(painter, hud->entity_art, ICON_SKULL, at, 19, colour_fade(COLOUR_WHITE, opacity));
    }
    style.colour = colour_fade(kill->killer.colour, opacity);
    painter_text(painter, kill->killer.text, (Vec2){at.x - icon_width / 2, at.y}, style);
}

void kill_feed_draw(const HudContext *hud, Rect place) {
    const MessageLog *messages = hud->messages;
    const int32_t count = MIN(messages->kill_count, floor_to_int(place.height / ROW_PITCH));
    for (int32_t i = 0; i < count && messages->kills[i].age < KILL_SECONDS; i++) {
        draw_kill(hud, (Rect){place.x, place.y + (float)i * ROW_PITCH, place.width, ROW_PITCH - 3},
                  &messages->kills[i]);
    }
}
