// King of the hill's pictures: the zone, an arrow toward it, who holds it, and the standings.
#include "hill.h"

enum { WARNING_SECONDS = 5, SPARK_COUNT = 10 };

static const uint32_t FREE = 0x8FD8FFFF;
static const uint32_t HELD = 0xFFD23FFF;
static const uint32_t CONTESTED = 0xFF6B7DFF;
static const uint32_t PANEL = 0x101828C8;

static Hill hill;
static bool has_hill;
static int32_t crown, move_sound;

void on_start(void) {
    crown = hl_load_image("crown.svg");
    move_sound = hl_load_sound("move.json");
    hl_add_page("standings", "Standings");
}

static float seconds_until_move(void) {
    return hill.moves_at - hl_match_time();
}

void on_frame(void) {
    static float before;
    has_hill = hl_shared(&hill, sizeof hill) > 0;
    if (before > 0 && before < 1 && seconds_until_move() <= 0) {
        hl_play_sound(move_sound, 1);
    }
    before = seconds_until_move();
}

static uint32_t hill_colour(void) {
    if (hill.holders == 0) {
        return FREE;
    }
    return hill.holders == 1 ? HELD : CONTESTED;
}

static void draw_crown(float x, float y, float size, uint32_t colour) {
    hl_draw_image(crown, x - size / 2, y - size / 2, size, size, 0, colour);
}

// --- The world

static void draw_corners(Place place, uint32_t colour) {
    const float top = place.y - HILL_HEIGHT;
    for (int32_t i = 0; i < 2; i++) {
        const float x = place.x + ((float)i - 0.5F) * HILL_WIDTH;
        hl_fill_gradient(x - 2.5F, top, 5, HILL_HEIGHT, hl_fade(colour, 0.55F), colour);
        hl_fill_rect(i == 0 ? x + 2.5F : x - 28.5F, top, 26, 5, hl_fade(colour, 0.55F));
    }
}

void draw_background(void) {
    if (!has_hill) {
        return;
    }
    const Place place = hill_place(&hill, hl_match_time());
    const float left = place.x - HILL_WIDTH / 2.0F;
    const uint32_t colour = hill_colour();
    hl_fill_gradient(left, place.y - HILL_HEIGHT, HILL_WIDTH, HILL_HEIGHT, hl_fade(colour, 0.12F),
                     hl_fade(colour, 0.6F));
    draw_corners(place, colour);
    for (int32_t i = 0; i < SPARK_COUNT; i++) {
        const float age = (float)hl_time() * 0.45F + (float)i * 0.37F;
        const float risen = age - hl_floor(age);
        hl_fill_circle(left + ((float)i + 0.5F) * HILL_WIDTH / SPARK_COUNT,
                       place.y - risen * HILL_HEIGHT, 4 - 2 * risen,
                       hl_fade(0xFFFFFFD0, 1 - risen));
    }
    if (seconds_until_move() < WARNING_SECONDS) {
        const uint32_t blinking = hl_fade(0xFFFFFFFF, 0.55F + 0.3F * hl_sin((float)hl_time() * 7));
        draw_corners(hill.next_place, blinking);
        draw_crown(hill.next_place.x, hill.next_place.y - HILL_HEIGHT / 2.0F, 56, blinking);
    }
}

// At the edge of the view, if the place is beyond it.
static void draw_arrow_toward(Place place, uint32_t colour) {
    const float half_width = hl_view_width() / 2;
    const float half_height = hl_view_height() / 2;
    const float middle_x = hl_view_x() + half_width;
    const float middle_y = hl_view_y() + half_height;
    const float dx = place.x - middle_x;
    const float dy = place.y - HILL_HEIGHT / 2.0F - middle_y;
    if (hl_abs(dx) < half_width + HILL_WIDTH / 4.0F &&
        hl_abs(dy) < half_height + HILL_HEIGHT / 4.0F) {
        return;
    }
    const float unit = hl_min(half_width, half_height) / 20;
    const float beyond =
        hl_max(hl_abs(dx) / (half_width - 4 * unit), hl_abs(dy) / (half_height * 0.6F));
    const float x = middle_x + dx / beyond;
    const float y = middle_y + dy / beyond;
    const float ahead_x = dx / hl_distance(0, 0, dx, dy) * unit;
    const float ahead_y = dy / hl_distance(0, 0, dx, dy) * unit;
    hl_fill_triangle(x + 2.3F * ahead_x, y + 2.3F * ahead_y, x + 0.8F * ahead_x - ahead_y,
                     y + 0.8F * ahead_y + ahead_x, x + 0.8F * ahead_x + ahead_y,
                     y + 0.8F * ahead_y - ahead_x, colour);
    hl_fill_circle(x, y, 1.35F * unit, colour);
    hl_fill_circle(x, y, 1.15F * unit, PANEL | 0xFF);
    draw_crown(x, y, 1.6F * unit, colour);
}

void draw_foreground(void) {
    if (!has_hill) {
        return;
    }
    const Place place = hill_place(&hill, hl_match_time());
    const uint32_t colour = hill_colour();
    hl_fill_rounded_rect(place.x - HILL_WIDTH / 2.0F - 4, place.y - 3, HILL_WIDTH + 8, 7, 3.5F,
                         colour);
    if (hill.king != HL_NOBODY && hl_player_is_alive(hill.king)) {
        draw_crown(hl_player_x(hill.king), hl_player_y(hill.king) - 34, 32, HELD);
    } else {
        draw_crown(place.x, place.y - HILL_HEIGHT + 4 * hl_sin((float)hl_time() * 2.5F), 56,
                   colour);
    }
    draw_arrow_toward(seconds_until_move() < 1 ? hill.next_place : place, colour);
}

// --- The HUD and the page

static const char *status_text(void) {
    if (hill.king == HL_NOBODY) {
        return hill.holders == 0 ? "The hill is free"
                                 : hl_format("{1} share the hill", hl_number(hill.holders));
    }
    return hill.king == hl_viewer() ? "You are the king"
                                    : hl_format("{1} is the king", hl_name(hill.king));
}

void draw_hud(void) {
    if (!has_hill || !hl_is_in_play()) {
        return;
    }
    const char *text = status_text();
    const float width = hl_max(hl_text_width(text, 24) + 90, 300);
    const float left = (hl_view_width() - width) / 2;
    const float top = 112;
    const float share = hl_clamp(seconds_until_move() / hl_setting("stay"), 0, 1);
    hl_fill_rounded_rect(left, top, width, 68, 16, PANEL);
    hl_fill_rounded_rect(left + 18, top + 50, width - 36, 8, 4, 0xFFFFFF30);
    hl_fill_rounded_rect(left + 18, top + 50, 8 + (width - 44) * share, 8, 4, hill_colour());
    draw_crown(left + 36, top + 25, 36, hill_colour());
    hl_draw_text(text, left + 66, top + 26, 24, HL_ALIGN_LEFT, 0xFFFFFFFF);
}

void build_page(int32_t page) {
    hl_page_text("A second on the hill is worth 1 point, or 3 if you are alone on it.");
    hl_page_columns("Player\tPoints\tOn the hill\tLongest reign");
    for (int32_t i = 0; i < hill.row_count; i++) {
        const Standing *row = &hill.rows[i];
        hl_page_row(hl_format("{1}\t{2}\t{3} s\t{4} s", hl_name(row->player),
                              hl_number(hl_player_score(row->player)), hl_number(row->seconds),
                              hl_number(row->longest_reign)));
    }
    hl_page_button(BUTTON_RECORDS, "Longest reigns");
}
