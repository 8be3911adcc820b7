// Infection's pictures: the countdown, the survivors' fog, and the splash of a bite.
#include "round.h"

enum { FOG_POINTS = 20, FOG_RINGS = 3 };

static const float CLEAR_RADIUS = 265; // the fog begins about there,
static const float FOG_RADIUS = 410;   // and hides all beyond this
static const uint32_t DULL_SKY = 0xC0BCA0FF;
static const uint32_t THIN_FOG = 0xB4C9B800;
static const uint32_t MIDDLE_FOG = 0x93AB9AD8;
static const uint32_t THICK_FOG = 0x5C7266FF;
static const float FOG_FADE_SECONDS = 2;
static const uint32_t GREEN = 0x9BE84BFF;
static const uint32_t AMBER = 0xFFD23FFF;

static Round round;
static int32_t seconds_left;
static int32_t splash, bite_sound, outbreak_sound, tick_sound;

void on_start(void) {
    splash = hl_load_effect("splash.eff");
    bite_sound = hl_load_sound("bite.json");
    outbreak_sound = hl_load_sound("outbreak.json");
    tick_sound = hl_load_sound("tick.json");
}

void on_message(void) {
    Bite bite = {0};
    hl_event_data(&bite, sizeof bite);
    if (hl_player_is_alive(bite.victim)) {
        hl_play_effect(splash, hl_player_x(bite.victim), hl_player_y(bite.victim), GREEN);
        hl_play_sound_at(bite_sound, hl_player_x(bite.victim), hl_player_y(bite.victim));
    }
}

void on_frame(void) {
    const RoundStage stage_before = round.stage;
    const int32_t seconds_before = seconds_left;
    hl_shared(&round, sizeof round);
    seconds_left = (int32_t)hl_max(-hl_floor(hl_match_time() - round.ends), 0);
    if (stage_before == ROUND_HEAD_START && round.stage == ROUND_OUTBREAK) {
        hl_play_sound(outbreak_sound, 1);
    } else if (seconds_left == seconds_before - 1 && seconds_left > 0 && seconds_left <= 5) {
        hl_play_sound(tick_sound, 1);
    }
}

typedef struct {
    float x, y;
    uint32_t colour;
} FogPoint;

static void fill_between(FogPoint a, FogPoint b, FogPoint c) {
    hl_fill_gradient_triangle(a.x, a.y, a.colour, b.x, b.y, b.colour, c.x, c.y, c.colour);
}

// Rings of triangles that drift in and out, and plain rectangles round them. Without a GPU an image
// of that size would cost as much as the rest of the frame, while opaque rectangles save time.
static void draw_fog(float x, float y, float strength) {
    const uint32_t thick = hl_fade(THICK_FOG, strength);
    const float time = hl_match_time();
    hl_tint_backdrop(hl_fade(DULL_SKY, strength));
    FogPoint before[FOG_RINGS + 1];
    for (int32_t i = 0; i <= FOG_POINTS; i++) {
        const float angle = ((float)(i % FOG_POINTS) + 0.5F) * 2 * HL_PI / FOG_POINTS;
        const float across = hl_cos(angle);
        const float down = hl_sin(angle);
        const float drift = hl_sin(3 * angle + 0.5F * time) + hl_sin(7 * angle - 0.8F * time);
        const float inner = CLEAR_RADIUS + 16 * drift;
        const float middle = (CLEAR_RADIUS + FOG_RADIUS) / 2 + 14 * drift;
        const float to_square = FOG_RADIUS / hl_max(hl_abs(across), hl_abs(down));
        const FogPoint points[FOG_RINGS + 1] = {
            {x + inner * across, y + inner * down, THIN_FOG},
            {x + middle * across, y + middle * down,
             hl_fade(MIDDLE_FOG, hl_min(strength, 1) * (0.8F - 0.1F * drift))},
            {x + FOG_RADIUS * across, y + FOG_RADIUS * down, thick},
            {x + to_square * across, y + to_square * down, thick}};
        for (int32_t ring = 0; i > 0 && ring < FOG_RINGS; ring++) {
            fill_between(before[ring], before[ring + 1], points[ring + 1]);
            fill_between(before[ring], points[ring + 1], points[ring]);
        }
        __builtin_memcpy(before, points, sizeof before);
    }
    // They overlap the square a little, so that no line shows between them.
    const float near = FOG_RADIUS - 1;
    const float far = hl_max(hl_view_width(), hl_view_height());
    hl_fill_rect(x - near - far, y - far, far, 2 * far, thick);
    hl_fill_rect(x + near, y - far, far, 2 * far, thick);
    hl_fill_rect(x - near, y - near - far, 2 * near, far, thick);
    hl_fill_rect(x - near, y + near, 2 * near, far, thick);
}

// The server sends a survivor nothing beyond their narrow view, so the fog hides little more.
void draw_foreground(void) {
    const int32_t viewer = hl_viewer();
    if (round.stage == ROUND_OUTBREAK && viewer != HL_NOBODY &&
        hl_player_team(viewer) == SURVIVORS) {
        draw_fog(hl_view_x() + hl_view_width() / 2, hl_view_y() + hl_view_height() / 2,
                 (hl_match_time() - round.began) / FOG_FADE_SECONDS);
    }
}

static const char *countdown_label(int32_t viewer) {
    if (round.stage == ROUND_HEAD_START) {
        return "Outbreak in";
    }
    return viewer != HL_NOBODY && hl_player_team(viewer) == INFECTED ? "Infect them all in"
                                                                     : "Survive for";
}

void draw_hud(void) {
    if (round.stage == ROUND_NOT_RUNNING) {
        return;
    }
    const float width = 320;
    const float left = (hl_view_width() - width) / 2;
    const float top = 112;
    const float share = (round.ends - hl_match_time()) / (round.ends - round.began);
    const uint32_t colour = round.stage == ROUND_HEAD_START || seconds_left <= 10 ? AMBER : GREEN;
    hl_fill_rounded_rect(left, top, width, 68, 16, 0x101828C8);
    hl_fill_rounded_rect(left + 18, top + 50, width - 36, 8, 4, 0xFFFFFF30);
    hl_fill_rounded_rect(left + 18, top + 50, 8 + (width - 44) * hl_clamp(share, 0, 1), 8, 4,
                         colour);
    hl_draw_text(countdown_label(hl_viewer()), left + 18, top + 26, 23, HL_ALIGN_LEFT, 0xFFFFFFFF);
    hl_draw_text(hl_format(seconds_left % 60 < 10 ? "{1}:0{2}" : "{1}:{2}",
                           hl_number(seconds_left / 60), hl_number(seconds_left % 60)),
                 left + width - 18, top + 26, 32, HL_ALIGN_RIGHT, colour);
}
