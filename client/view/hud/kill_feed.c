#include "client/view/hud/kill_feed.h"

#include "client/view/hud/hud_sprites.h"

#define KILL_SECONDS 6.0
#define ROW_PITCH 27.0F
#define PADDING 10.0F
#define LINE_PITCH 16.0F // within a row of two lines

enum { USUAL_SIZE = 14, LEAST_SIZE_ON_ONE_LINE = 12, LEAST_SIZE = 6 };

// Any part of a name may be what tells it from another, so names are not cut: they shrink a
// little, then go on two lines, and then shrink further.
typedef struct {
    float size;
    bool has_two_lines;
    float killer_width, icon_width, victim_width;
} NameLayout;

static float width_of(NameLayout names) {
    const float first = names.killer_width + names.icon_width;
    return names.has_two_lines ? fmaxf(first, names.victim_width) : first + names.victim_width;
}

static NameLayout lay_out_names(const UiPainter *painter, const KillEntry *kill, float room) {
    NameLayout names = {USUAL_SIZE, .icon_width = kill->weapon != WEAPON_NONE ? 52 : 28};
    for (;;) {
        const TextStyle style = {.size = names.size};
        names.killer_width = painter_measure(painter, kill->killer.text, style);
        names.victim_width = painter_measure(painter, kill->victim.text, style);
        if (width_of(names) <= room || names.size <= LEAST_SIZE) {
            return names;
        }
        const bool wraps =
            !names.has_two_lines && names.size <= LEAST_SIZE_ON_ONE_LINE && names.killer_width > 0;
        names.has_two_lines |= wraps;
        names.size = wraps ? USUAL_SIZE : names.size - 1;
    }
}

// Returns the height that it takes from the top of `rest`. It draws nothing if that is too much.
static float draw_kill(const HudContext *hud, Rect rest, const KillEntry *kill) {
    const UiPainter *painter = hud->painter;
    const float opacity = opacity_at(kill->age, KILL_SECONDS);
    const float room = rest.width - 2 * PADDING;
    const NameLayout names = lay_out_names(painter, kill, room);
    const float drop = names.has_two_lines ? LINE_PITCH : 0;
    if (ROW_PITCH + drop > rest.height) {
        return ROW_PITCH + drop;
    }
    const float width = fminf(width_of(names), room) + 2 * PADDING;
    const Rect row = {rect_right(rest) - width, rest.y, width, ROW_PITCH + drop - 3};
    const Colour backing = kill->involves_self ? (Colour){122, 88, 16, 220} : COLOUR_PANEL;
    painter_panel(painter, row, 8, colour_fade(backing, opacity));

    const float top_line = rect_centre(row).y - drop / 2;
    TextStyle style = {names.size,
                       colour_fade(team_name_colour(hud->entity_art, kill->killer.team), opacity),
                       .max_width = room + 1};
    const float killer_width =
        painter_text(painter, kill->killer.text, (Vec2){row.x + PADDING, top_line}, style);
    const Vec2 icon = {row.x + PADDING + killer_width + names.icon_width / 2, top_line};
    if (kill->weapon != WEAPON_NONE) {
        hud_weapon(painter, hud->entity_art, kill->weapon, icon, 19,
                   colour_fade(COLOUR_WHITE, opacity));
    } else {
        hud_icon(painter, hud->entity_art, ICON_SKULL, icon, 19,
                 colour_fade(COLOUR_WHITE, opacity));
    }
    style.colour = colour_fade(team_name_colour(hud->entity_art, kill->victim.team), opacity);
    style.align = ALIGN_RIGHT;
    painter_text(painter, kill->victim.text, (Vec2){rect_right(row) - PADDING, top_line + drop},
                 style);
    return ROW_PITCH + drop;
}

void kill_feed_draw(const HudContext *hud, Rect place) {
    const MessageLog *messages = hud->messages;
    for (int32_t i = 0; i < messages->kill_count && messages->kills[i].age < KILL_SECONDS; i++) {
        const float height = draw_kill(hud, place, &messages->kills[i]);
        place.y += height;
        place.height -= height;
    }
}
