// Infection's pictures: the countdown, the survivors' fog, and the splash of a bite.
#include "round.h"

static const float FOG_SIZE = 2000; // more than a survivor can see, corner to corner
static const float FOG_FADE_SECONDS = 2;
static const uint32_t GREEN = 0x9BE84BFF;
static const uint32_t AMBER = 0xFFD23FFF;

static Round round;
static int32_t seconds_left;
static int32_t fog, splash, bite_sound, outbreak_sound, tick_sound;

void on_start(void) {
    fog = hl_load_image("fog.svg");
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

// The server sends a survivor nothing beyond their narrow view, so the fog hides no secret.
void draw_foreground(void) {
    const int32_t viewer = hl_viewer();
    if (round.stage == ROUND_OUTBREAK && viewer != HL_NOBODY &&
        hl_player_team(viewer) == SURVIVORS) {
        const float x = hl_view_x() + hl_view_width() / 2;
        const float y = hl_view_y() + hl_view_height() / 2;
        hl_draw_image(fog, x - FOG_SIZE / 2, y - FOG_SIZE / 2, FOG_SIZE, FOG_SIZE,
                      hl_match_time() * 0.04F,
                      hl_fade(0xFFFFFFFF, (hl_match_time() - round.began) / FOG_FADE_SECONDS));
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
