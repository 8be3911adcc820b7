#include "client/view/hud/banner.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#define INTRODUCTION_SECONDS 4.0
#define ANNOUNCEMENT_SECONDS 3.0

typedef struct {
    char title[CHAT_SIZE], detail[2 * CHAT_SIZE];
    Colour colour;
    const TeeView *portrait; // may be NULL
    float opacity;
} Banner;

#define APPEND(field, ...) text_append(field, sizeof(field), __VA_ARGS__)

static void describe_goal(Banner *banner, const SeatContext *seat_context) {
    APPEND(banner->detail, "%s · %s", seat_context_title(seat_context),
           seat_context_goal(seat_context));
}

static bool describe_pad_prompt(Banner *banner, const HudContext *hud) {
    if (hud->frame->pad_prompt[0] == '\0') {
        return false;
    }
    banner->colour = COLOUR_GOLD;
    APPEND(banner->title, "%s", hud->frame->pad_prompt);
    APPEND(banner->detail, "Your place and your score are kept for you");
    return true;
}

// The countdown, and the pause between rounds.
static bool describe_break(Banner *banner, const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Stage *stage = seat_context->stage;
    if (stage->phase == PHASE_COUNTDOWN) {
        if (seat_context->mode->one_life) {
            APPEND(banner->title, "Round %d starts in ", stage->round);
        }
        APPEND(banner->title, "%d", MAX(seconds_in(stage->timer), 1));
        describe_goal(banner, seat_context);
    } else if (stage->phase == PHASE_ROUND_OVER) {
        banner->portrait = tee_views_find(hud->tee_views, stage->winner);
        seat_context_describe_winner(seat_context, hud->entity_art, banner->title,
                                     sizeof banner->title);
        APPEND(banner->title, " the round");
        APPEND(banner->detail, "Next round in %d", MAX(seconds_in(stage->timer), 1));
    } else {
        return false;
    }
    banner->colour = COLOUR_GOLD;
    return true;
}

static bool describe_death(Banner *banner, const HudContext *hud) {
    const VisibleTee *tee = hud->seat_context->tee;
    if (tee == NULL || tee->core.state != TEE_DEAD || hud->seat_context->model->recorded) {
        return false;
    }
    const KillEntry *death = &hud->messages->own_death;
    banner->portrait = tee_views_find(hud->tee_views, death->killer_id);
    banner->colour = colour_mix(COLOUR_ALARM, COLOUR_WHITE, 0.2F);
    APPEND(banner->title, "%s%s", death->killer_id != NOBODY ? "Killed by " : "You died",
           death->killer.text);
    const int32_t wait = tee->core.respawn_wait - tee->core.dead_for;
    if (tee->player.eliminated) {
        APPEND(banner->detail, "You are out until the next round");
    } else if (wait > 0) {
        APPEND(banner->detail, "Respawn in %d", seconds_in(wait));
    } else {
        APPEND(banner->detail, "%s to respawn",
               input_state_key_label(hud->frame->input, ACTION_FIRE).text);
    }
    return true;
}

// These show during play, so they fade out. The caption under the clock stays.
static void describe_phase(Banner *banner, const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Phase phase = seat_context->stage->phase;
    banner->opacity = opacity_at(hud->feedback->since_phase, INTRODUCTION_SECONDS);
    if (phase == PHASE_WAITING) {
        APPEND(banner->title, "Waiting for players");
        describe_goal(banner, seat_context);
    } else if (phase == PHASE_WARMUP) {
        APPEND(banner->title, "Warm-up");
        describe_goal(banner, seat_context);
    } else if (phase == PHASE_SUDDEN_DEATH) {
        banner->colour = COLOUR_ALARM;
        APPEND(banner->title, "Sudden death");
        APPEND(banner->detail, "The next %s wins", seat_context->mode->flags ? "capture" : "lead");
    } else if (hud->feedback->since_joining < INTRODUCTION_SECONDS) {
        APPEND(banner->title, "%s", seat_context_title(seat_context));
        APPEND(banner->detail, "%s", seat_context_goal(seat_context));
        banner->opacity = opacity_at(hud->feedback->since_joining, INTRODUCTION_SECONDS);
    } else {
        banner->colour = COLOUR_GOLD;
        APPEND(banner->title, "Go!");
        banner->opacity = opacity_at(hud->feedback->since_phase, 1);
    }
}

// A mod's. The countdown, or news of a death or a round, moves to the line below it.
static void add_announcement(Banner *banner, const Announcement *announcement, bool keeps_banner) {
    if (announcement->text[0] == '\0' || announcement->age >= ANNOUNCEMENT_SECONDS) {
        return;
    }
    const Banner covered = *banner;
    *banner =
        (Banner){.colour = COLOUR_GOLD,
                 .opacity = keeps_banner ? 1 : opacity_at(announcement->age, ANNOUNCEMENT_SECONDS)};
    APPEND(banner->title, "%s", announcement->text);
    if (keeps_banner) {
        APPEND(banner->detail, "%s · %s", covered.title, covered.detail);
    }
}

// Shrinks text that does not fit, as in a narrow view beside the split timer.
static float size_to_fit(const UiPainter *painter, const char *text, float size, float width) {
    const bool fits = painter_measure(painter, text, (TextStyle){.size = size}) <= width;
    return fits ? size : 0.7F * size;
}

void banner_draw(const HudContext *hud, Rect place) {
    Banner banner = {.colour = COLOUR_WHITE, .opacity = 1};
    if (!describe_pad_prompt(&banner, hud)) {
        if (pause_halts_play(&hud->seat_context->model->now->pause)) {
            return; // the pause notice takes its place
        }
        const bool is_urgent = describe_break(&banner, hud) || describe_death(&banner, hud);
        // The tutorial's card introduces it.
        if (!is_urgent && !hud->seat_context->mode->tutorial) {
            describe_phase(&banner, hud);
        }
        add_announcement(&banner, &hud->messages->announcement, is_urgent);
    }
    if (banner.opacity == 0) {
        return;
    }
    const UiPainter *painter = hud->painter;
    const float portrait_width = banner.portrait != NULL ? 56 : 0;
    const TextStyle title = {size_to_fit(painter, banner.title, 36, place.width - portrait_width),
                             colour_fade(banner.colour, banner.opacity), ALIGN_CENTRE,
                             .outline = true, .max_width = place.width - portrait_width};
    const Vec2 at = {rect_centre(place).x, place.y + 22};
    const float width =
        painter_text(painter, banner.title, (Vec2){at.x + portrait_width / 2, at.y}, title);
    if (banner.portrait != NULL) {
        hud_portrait(painter, hud->entity_art, &banner.portrait->skin, FACE_HAPPY,
                     (Vec2){at.x - width / 2 - 4, at.y}, 34);
    }
    painter_text(painter, banner.detail, (Vec2){at.x, rect_bottom(place) - 11},
                 (TextStyle){size_to_fit(painter, banner.detail, 17, place.width),
                             colour_fade(COLOUR_WHITE, banner.opacity), ALIGN_CENTRE,
                             .outline = true, .max_width = place.width});
}
