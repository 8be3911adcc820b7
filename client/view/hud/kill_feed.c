#include "client/view/hud/kill_feed.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define KILL_SECONDS 6.0
#define ROW_HEIGHT 20.0F
#define GAP 2.0F
#define PADDING 7.0F
#define LINE_PITCH 15.0F // within a row of two lines
#define NOTE_SIZE 11.0F
#define ICON_SIZE 16.0F

enum { USUAL_SIZE = 13, LEAST_SIZE_ON_ONE_LINE = 11, LEAST_SIZE = 6, STREAK_NOTE_INTERVAL = 5 };

// Any part of a name may be what tells it from another, so names are not cut: they shrink a
// little, then go on two lines if there is room, and then shrink further.
typedef struct {
    float size;
    bool has_two_lines;
    char note[24]; // before the killer's name
    float note_width, killer_width, icon_width, victim_width;
} RowLayout;

static Vec2 size_of(const RowLayout *row) {
    const float first = row->note_width + row->killer_width + row->icon_width;
    return row->has_two_lines
               ? (Vec2){fmaxf(first, row->victim_width) + 2 * PADDING, ROW_HEIGHT + LINE_PITCH}
               : (Vec2){first + row->victim_width + 2 * PADDING, ROW_HEIGHT};
}

static void write_note(KillSummary kill, char *out, size_t size) {
    if (kill.kind == KILL_OF_SELF || kill.kind == KILL_OF_TEAMMATE) {
        text_copy(out, size, kill.kind == KILL_OF_SELF ? "Self-kill" : "Team kill");
    } else if (kill.streak > 0 && kill.streak % STREAK_NOTE_INTERVAL == 0) {
        text_append(out, size, "%d in a row", kill.streak);
    }
}

static RowLayout lay_out_row(const UiPainter *painter, const KillEntry *kill, Rect place) {
    RowLayout row = {USUAL_SIZE, .icon_width = kill->weapon != WEAPON_NONE ? 44 : 24};
    write_note(kill->summary, row.note, sizeof row.note);
    if (row.note[0] != '\0') {
        row.note_width = painter_measure(painter, row.note, (TextStyle){.size = NOTE_SIZE}) +
                         (kill->killer_id != NOBODY ? PADDING : 0);
    }
    for (;;) {
        const TextStyle style = {.size = row.size};
        row.killer_width = painter_measure(painter, kill->killer.text, style);
        row.victim_width = painter_measure(painter, kill->victim.text, style);
        if (size_of(&row).x <= place.width || row.size <= LEAST_SIZE) {
            return row;
        }
        const bool wraps = !row.has_two_lines && row.size <= LEAST_SIZE_ON_ONE_LINE &&
                           row.killer_width > 0 && place.height >= ROW_HEIGHT + LINE_PITCH;
        row.has_two_lines |= wraps;
        row.size = wraps ? USUAL_SIZE : row.size - 1;
    }
}

static void draw_plate(const HudContext *hud, Rect plate, const KillEntry *kill) {
    const bool is_own_death = hud_is_own_player(hud, kill->victim_id);
    const Colour red = {128, 18, 34, 255};
    if (hud_is_own_player(hud, kill->killer_id)) {
        painter_panel(hud->painter, plate, 7, COLOUR_GOLD);
        painter_panel(hud->painter, rect_grow(plate, -1.5F), 5.5F,
                      is_own_death ? red : COLOUR_OUTLINE);
    } else {
        painter_panel(hud->painter, plate, 7, is_own_death ? red : COLOUR_PANEL);
    }
}

static void draw_row(const HudContext *hud, Rect plate, const RowLayout *row,
                     const KillEntry *kill) {
    const UiPainter *painter = hud->painter;
    painter_push_opacity(painter, opacity_at(kill->age, KILL_SECONDS));
    draw_plate(hud, plate, kill);
    Vec2 at = {plate.x + PADDING, plate.y + ROW_HEIGHT / 2};
    painter_text(painter, row->note, at, (TextStyle){NOTE_SIZE, .colour = COLOUR_GOLD});
    at.x += row->note_width;
    TextStyle style = {row->size, team_name_colour(hud->entity_art, kill->killer.team),
                       .max_width = plate.width - 2 * PADDING + 1};
    at.x += painter_text(painter, kill->killer.text, at, style) + row->icon_width / 2;
    if (kill->weapon != WEAPON_NONE) {
        hud_weapon(painter, hud->entity_art, kill->weapon, at, ICON_SIZE, COLOUR_WHITE);
    } else {
        hud_icon(painter, hud->entity_art, ICON_SKULL, at, ICON_SIZE, COLOUR_WHITE);
    }
    style.colour = team_name_colour(hud->entity_art, kill->victim.team);
    style.align = ALIGN_RIGHT;
    painter_text(painter, kill->victim.text,
                 (Vec2){rect_right(plate) - PADDING, rect_bottom(plate) - ROW_HEIGHT / 2}, style);
    painter_pop_opacity(painter);
}

void kill_feed_draw(const HudContext *hud, Rect place) {
    const MessageLog *messages = hud->messages;
    const bool is_one_row = place.height < 2 * ROW_HEIGHT;
    Rect rest = place;
    for (int32_t i = 0; i < messages->kill_count && messages->kills[i].age < KILL_SECONDS; i++) {
        const RowLayout row = lay_out_row(hud->painter, &messages->kills[i], place);
        const Vec2 size = {fminf(size_of(&row).x, place.width), size_of(&row).y};
        if (size.x > rest.width || size.y > rest.height) {
            break;
        }
        draw_row(hud, (Rect){rect_right(rest) - size.x, rest.y + GAP / 2, size.x, size.y}, &row,
                 &messages->kills[i]);
        if (is_one_row) {
            rest.width -= size.x + 2 * GAP;
        } else {
            rest.y += size.y + GAP;
            rest.height -= size.y + GAP;
        }
    }
}
