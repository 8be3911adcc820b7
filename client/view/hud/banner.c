#include "client/view/hud/banner.h"

#include "client/view/hud/kill_banner.h"
#include "client/view/hud/match_point_text.h"

#define INTRODUCTION_SECONDS 4.0
#define ANNOUNCEMENT_SECONDS 3.0
#define MATCH_POINT_SECONDS 4.5 // which outlasts the news of the kill that led to it

static void describe_goal(Banner *banner, const SeatContext *seat_context) {
    BANNER_APPEND(banner->detail, "%s · %s", seat_context_title(seat_context),
                  seat_context_goal(seat_context));
}

static bool describe_pad_prompt(Banner *banner, const HudContext *hud) {
    if (hud->frame->pad_prompt[0] == '\0') {
        return false;
    }
    banner->colour = COLOUR_GOLD;
    BANNER_APPEND(banner->title, "%s", hud->frame->pad_prompt);
    BANNER_APPEND(banner->detail, "Your place and your score are kept for you");
    return true;
}

// The countdown, and the pause between rounds.
static bool describe_break(Banner *banner, const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Stage *stage = seat_context->stage;
    if (stage->phase == PHASE_COUNTDOWN) {
        if (seat_context->mode->one_life) {
            BANNER_APPEND(banner->title, "Round %d starts in ", stage->round);
        }
        BANNER_APPEND(banner->title, "%d", MAX(seconds_in(stage->timer), 1));
        if (match_point_is_reached(hud->feedback->match_point)) {
            BANNER_APPEND(banner->detail, "%s", match_point_text(hud).title);
        } else {
            describe_goal(banner, seat_context);
        }
    } else if (stage->phase == PHASE_ROUND_OVER) {
        banner->portrait = tee_views_find(hud->tee_views, stage->winner);
        banner->face = FACE_HAPPY;
        seat_context_describe_winner(seat_context, hud->entity_art, banner->title,
                                     sizeof banner->title);
        BANNER_APPEND(banner->title, " the round");
        BANNER_APPEND(banner->detail, "Next round in %d", MAX(seconds_in(stage->timer), 1));
    } else {
        return false;
    }
    banner->colour = COLOUR_GOLD;
    return true;
}

// Where there are rounds, the countdown says it.
static bool describe_match_point(Banner *banner, const HudContext *hud) {
    const Seconds age = hud->feedback->since_match_point;
    if (!match_point_is_reached(hud->feedback->match_point) || age >= MATCH_POINT_SECONDS ||
        hud->seat_context->mode->one_life) {
        return false;
    }
    const MatchPointText point = match_point_text(hud);
    BANNER_APPEND(banner->title, "%s", point.title);
    BANNER_APPEND(banner->detail, "%s", point.detail);
    banner->colour = point.colour;
    banner->opacity = opacity_at(age, MATCH_POINT_SECONDS);
    return true;
}

// These show during play, so they fade out. The caption under the clock stays.
static void describe_phase(Banner *banner, const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Phase phase = seat_context->stage->phase;
    banner->opacity = opacity_at(hud->feedback->since_phase, INTRODUCTION_SECONDS);
    if (phase == PHASE_WAITING) {
        BANNER_APPEND(banner->title, "Waiting for players");
        describe_goal(banner, seat_context);
    } else if (phase == PHASE_WARMUP) {
        BANNER_APPEND(banner->title, "Warm-up");
        describe_goal(banner, seat_context);
    } else if (phase == PHASE_SUDDEN_DEATH) {
        banner->colour = COLOUR_DANGER;
        BANNER_APPEND(banner->title, "Sudden death");
        BANNER_APPEND(banner->detail, "The next %s wins",
                      seat_context->mode->flags ? "capture" : "lead");
    } else if (hud->feedback->since_joining < INTRODUCTION_SECONDS) {
        BANNER_APPEND(banner->title, "%s", seat_context_title(seat_context));
        BANNER_APPEND(banner->detail, "%s", seat_context_goal(seat_context));
        banner->opacity = opacity_at(hud->feedback->since_joining, INTRODUCTION_SECONDS);
    } else {
        banner->colour = COLOUR_GOLD;
        BANNER_APPEND(banner->title, "Go!");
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
    BANNER_APPEND(banner->title, "%s", announcement->text);
    if (keeps_banner) {
        BANNER_APPEND(banner->detail, "%s%s%s", covered.title,
                      covered.detail[0] != '\0' ? " · " : "", covered.detail);
    }
}

void banner_draw(const HudContext *hud, Rect place) {
    Banner banner = {.colour = COLOUR_WHITE, .opacity = 1};
    if (!describe_pad_prompt(&banner, hud)) {
        if (pause_halts_play(&hud->seat_context->model->now->pause)) {
            return; // the pause notice takes its place
        }
        const bool is_urgent =
            describe_break(&banner, hud) || kill_banner_describe_death(&banner, hud);
        // The tutorial's card introduces it.
        if (!is_urgent && !kill_banner_describe_kill(&banner, hud) &&
            !describe_match_point(&banner, hud) && !hud->seat_context->mode->tutorial) {
            describe_phase(&banner, hud);
        }
        add_announcement(&banner, &hud->messages->announcement, is_urgent);
    }
    if (banner.opacity > 0 && banner.title[0] != '\0') {
        banner_plate_draw(hud, place, &banner);
    }
}
