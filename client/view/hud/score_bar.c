#include "client/view/hud/score_bar.h"

#include "client/view/hud/hud_sprites.h"
#include "client/view/hud/match_point_text.h"
#include "client/view/hud/ranking.h"
#include "client/view/hud/split_timer.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"
#include "shared/units/mutator_text.h"

#include <stdio.h>

#define ROW_HEIGHT 28.0F
#define TAG_HEIGHT 16.0F
#define CLOCK_WIDTH 72.0F
#define ROUNDING 8.0F
#define GAP 2.0F

enum { LAST_SECONDS = 30 };

static void draw_clock(const HudContext *hud, Rect box) {
    const Stage *stage = hud->seat_context->stage;
    const int32_t limit = hud->seat_context->model->rules->time_limit;
    const int32_t seconds = stage->phase == PHASE_WARMUP ? seconds_in(stage->timer)
                            : limit > 0                  ? seconds_in(MAX(limit - stage->clock, 0))
                                                         : stage->clock / STEPS_PER_SECOND;
    const bool urgent = stage->phase == PHASE_SUDDEN_DEATH ||
                        (stage->phase == PHASE_PLAYING && limit > 0 && seconds <= LAST_SECONDS);
    char text[24];
    snprintf(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    painter_panel(hud->painter, box, ROUNDING, COLOUR_PANEL);
    painter_text(hud->painter, text, rect_centre(box),
                 (TextStyle){seconds < 100 * 60 ? 19.0F : 15.0F,
                             urgent ? COLOUR_ALARM : COLOUR_WHITE, .align = ALIGN_CENTRE});
}

static void draw_points(const HudContext *hud, int32_t points, Vec2 at, Colour colour) {
    const float size = abs(points) < 100 ? 19.0F : abs(points) < 1000 ? 16.0F : 13.0F;
    painter_number(hud->painter, points, at, (TextStyle){size, colour, .align = ALIGN_CENTRE});
}

static void draw_team(const HudContext *hud, Rect box, Team team) {
    const Colour colour = colour_mix(team_colour(hud->entity_art, team), COLOUR_OUTLINE, 0.2F);
    const bool own = !hud->is_shared && hud->seat_context->player->team == team;
    painter_panel(hud->painter, box, ROUNDING, own ? COLOUR_WHITE : colour);
    painter_panel(hud->painter, rect_grow(box, -2), ROUNDING - 2, colour);
    Vec2 at = rect_centre(box);
    if (seat_context_flag_is_away(hud->seat_context, team)) {
        const float blink = hud_blinks(hud) ? 0.35F : 1;
        hud_icon(hud->painter, hud->entity_art, ICON_FLAG, (Vec2){box.x + 16, at.y}, 19,
                 colour_fade(COLOUR_WHITE, blink));
        at.x += 10;
    }
    draw_points(hud, seat_context_team_score(hud->seat_context, team), at,
                colour_for_text_on(colour));
}

static void draw_new_team_name(const HudContext *hud, Rect box, Team team) {
    if (seat_context_team_is_renamed(hud->seat_context, team)) {
        painter_text(hud->painter, seat_context_team_name(hud->seat_context, hud->entity_art, team),
                     (Vec2){rect_centre(box).x, rect_bottom(box) + GAP + TAG_HEIGHT / 2},
                     (TextStyle){12, COLOUR_WHITE, ALIGN_CENTRE, true, .max_width = box.width});
    }
}

static void draw_player(const HudContext *hud, Rect box, PlayerId id) {
    const TeeView *tee_view = tee_views_find(hud->tee_views, id);
    if (tee_view == NULL) {
        return;
    }
    const float middle = rect_centre(box).y;
    painter_panel(hud->painter, box, ROUNDING, COLOUR_PANEL);
    hud_portrait(hud->painter, hud->entity_art, &tee_view->skin, FACE_NORMAL,
                 (Vec2){box.x + 18, middle + 1}, 17);
    draw_points(hud, hud->seat_context->model->now->players[id].score, (Vec2){box.x + 49, middle},
                hud_is_own_player(hud, id) ? COLOUR_GOLD : COLOUR_WHITE);
}

// The player and their best opponent; for a spectator or a split screen, the best two players.
static void draw_leaders(const HudContext *hud, Rect left, Rect right) {
    const IdList ranking = ranking_of(hud->seat_context, TEAM_NONE);
    const int32_t own =
        hud->is_shared ? 0 : MAX(ranking_find(&ranking, hud->seat_context->self), 0);
    const int32_t opponent = own == 0 ? 1 : 0;
    draw_player(hud, left, own < ranking.count ? ranking.ids[own] : NOBODY);
    draw_player(hud, right, opponent < ranking.count ? ranking.ids[opponent] : NOBODY);
}

// The limit is in points. One below a capture's worth can be reached by taking the flag.
static void append_limit(const SeatContext *seat_context, int32_t limit, char *out, size_t size) {
    const int32_t worth = seat_context->model->rules->capture_team_points;
    if (!seat_context_counts_captures(seat_context)) {
        text_append(out, size, "First to %d", limit);
    } else if (limit < worth) {
        text_append(out, size, "First to %d %s", limit, limit == 1 ? "point" : "points");
    } else {
        text_append(out, size, "First to %d %s", (limit + worth - 1) / worth,
                    limit == worth ? "capture" : "captures");
    }
}

typedef struct {
    char text[CHAT_SIZE];
    Colour colour;
} Caption;

static void draw_tag(const HudContext *hud, Vec2 centre, float most_width, Caption caption) {
    if (caption.text[0] == '\0') {
        return;
    }
    const TextStyle style = {11, caption.colour, ALIGN_CENTRE, .max_width = most_width - 14};
    const float width = painter_measure(hud->painter, caption.text, style) + 14;
    painter_panel(hud->painter, rect_around(centre, width, TAG_HEIGHT), ROUNDING,
                  colour_fade(COLOUR_SHEET, 0.9F));
    painter_text(hud->painter, caption.text, centre, style);
}

static Caption mutators_caption(const HudContext *hud) {
    Tunings tunings = hud->seat_context->model->tunings->common;
    if (hud->seat_context->mode->race) { // which ignores these
        tunings.values[TUNING_instagib] = tunings.values[TUNING_only_weapon] = 0;
    }
    const MutatorSet set = mutators_in_force(&tunings);
    Caption caption = {.colour = COLOUR_GOLD};
    if (set != 0) {
        text_copy(caption.text, sizeof caption.text, mutators_titles(set).text);
    }
    return caption;
}

static Caption match_caption(const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Phase phase = seat_context->stage->phase;
    const int32_t limit = stage_score_limit(seat_context->model->now, seat_context->stage,
                                            seat_context->model->rules);
    Caption caption = {.colour = COLOUR_WHITE};
    if (seat_context->stage_id != MAIN_STAGE) {
        text_append(caption.text, sizeof caption.text, "Stage %d · ", seat_context->stage_id);
    }
    if (phase == PHASE_LOBBY) {
        text_append(caption.text, sizeof caption.text, "Warm-up");
    } else if (seat_context->mode->race) {
        text_append(caption.text, sizeof caption.text, "%s as a team",
                    seat_context_has_laps(seat_context) ? "Racing" : "Playing");
    } else if (phase == PHASE_WAITING || phase == PHASE_WARMUP) {
        text_append(caption.text, sizeof caption.text, "Practice");
    } else if (phase == PHASE_SUDDEN_DEATH) {
        text_append(caption.text, sizeof caption.text, "Sudden death");
    } else if (match_point_is_reached(hud->feedback->match_point)) {
        const MatchPointText point = match_point_text(hud);
        text_append(caption.text, sizeof caption.text, "%s", point.title);
        caption.colour = point.colour;
    } else if (limit ==
               tuning_info(TUNING_score_limit)->max / TUNING_SCALE) { // no score can reach it
        text_append(caption.text, sizeof caption.text, "Round %d", seat_context->stage->round);
    } else {
        append_limit(seat_context, limit, caption.text, sizeof caption.text);
    }
    return caption;
}

// The lap time of the player whom the camera follows. A racer's own is in the split timer.
static void draw_race(const HudContext *hud, Rect place) {
    const VisibleTee *tee = model_tee(hud->seat_context->model, hud->camera_controller->target);
    if (tee != NULL && seat_context_has_laps(hud->seat_context) &&
        (tee->id != hud->seat_context->self || hud->racer == NULL)) {
        const Rect box = {rect_centre(place).x - 66, place.y, 132, ROW_HEIGHT};
        const bool timed = lap_is_timed(&tee->core.lap);
        painter_panel(hud->painter, box, ROUNDING, COLOUR_PANEL);
        painter_digits(hud->painter,
                       tee->core.lap.state == LAP_DONE
                           ? "Finished"
                           : lap_time_text(timed ? tee->lap_ns : 0).text,
                       rect_centre(box),
                       (TextStyle){20, timed ? COLOUR_WHITE : COLOUR_MUTED, .align = ALIGN_CENTRE});
        time_change_draw(hud, (Vec2){rect_right(box) + GAP, rect_centre(box).y});
        place.y += ROW_HEIGHT + GAP;
    }
    if (race_stage_is_team(hud->seat_context->model->now, hud->seat_context->stage_id)) {
        draw_tag(hud, (Vec2){rect_centre(place).x, place.y + TAG_HEIGHT / 2}, place.width,
                 match_caption(hud));
    }
}

void score_bar_draw(const HudContext *hud, Rect place) {
    const float middle = rect_centre(place).x;
    const bool has_captions = hud->layout->score_caption.width == 0;
    if (has_captions) { // below the place, since most matches have no mutators
        draw_tag(hud, (Vec2){middle, rect_bottom(place) + GAP + TAG_HEIGHT / 2}, 2 * place.width,
                 mutators_caption(hud));
    }
    if (hud->seat_context->mode->race) {
        draw_race(hud, place);
        return;
    }
    const float side = (place.width - CLOCK_WIDTH) / 2 - GAP;
    const Rect left = {place.x, place.y, side, ROW_HEIGHT};
    const Rect right = {rect_right(place) - side, place.y, side, ROW_HEIGHT};
    draw_clock(hud, (Rect){rect_right(left) + GAP, place.y, CLOCK_WIDTH, ROW_HEIGHT});
    if (hud->seat_context->mode->teams) {
        draw_team(hud, left, TEAM_RED);
        draw_team(hud, right, TEAM_BLUE);
    } else {
        draw_leaders(hud, left, right);
    }
    if (has_captions) {
        draw_new_team_name(hud, left, TEAM_RED);
        draw_new_team_name(hud, right, TEAM_BLUE);
        draw_tag(hud, (Vec2){middle, rect_bottom(place) - TAG_HEIGHT / 2}, place.width,
                 match_caption(hud));
    }
}

void score_caption_draw(const HudContext *hud, Rect place) {
    const Caption captions[] = {match_caption(hud), mutators_caption(hud)};
    Vec2 at = {place.x, rect_centre(place).y};
    for (int32_t i = 0; i < COUNT_OF(captions) && at.x < rect_right(place) - 20; i++) {
        at.x += 10 + painter_text(hud->painter, captions[i].text, at,
                                  (TextStyle){13, captions[i].colour,
                                              .max_width = rect_right(place) - at.x});
    }
}
