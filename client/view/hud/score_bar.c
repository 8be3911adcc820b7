#include "client/view/hud/score_bar.h"

#include "client/view/hud/hud_sprites.h"
#include "client/view/hud/ranking.h"
#include "client/view/hud/split_timer.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"
#include "shared/units/mutator_text.h"

#include <stdio.h>

#define ROW_HEIGHT 42.0F
#define CLOCK_WIDTH 96.0F
#define GAP 4.0F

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
    painter_panel(hud->painter, box, 12, COLOUR_PANEL);
    painter_text(hud->painter, text, rect_centre(box),
                 (TextStyle){seconds < 100 * 60 ? 24.0F : 18.0F,
                             urgent ? COLOUR_ALARM : COLOUR_WHITE, .align = ALIGN_CENTRE});
}

static void draw_points(const HudContext *hud, int32_t points, Vec2 at, Colour colour) {
    const float size = abs(points) < 100 ? 24.0F : abs(points) < 1000 ? 20.0F : 15.0F;
    painter_number(hud->painter, points, at, (TextStyle){size, colour, .align = ALIGN_CENTRE});
}

static bool flag_is_away(const SeatContext *seat_context, Team team) {
    const Spots *flags = &seat_context->model->map->flags;
    for (int32_t i = 0; seat_context->mode->flags && i < flags->count; i++) {
        if (flags->items[i].team == team &&
            seat_context->model->now->flags[seat_context->stage_id][i].state != FLAG_HOME) {
            return true;
        }
    }
    return false;
}

static void draw_team(const HudContext *hud, Rect box, Team team) {
    const Colour colour = colour_mix(team_colour(hud->entity_art, team), COLOUR_OUTLINE, 0.2F);
    const bool own = hud->seat_context->player->team == team;
    painter_panel(hud->painter, box, 12, own ? COLOUR_WHITE : colour);
    painter_panel(hud->painter, rect_grow(box, -2), 10, colour);
    Vec2 at = rect_centre(box);
    if (flag_is_away(hud->seat_context, team)) {
        const float blink = hud_blinks(hud) ? 0.35F : 1;
        hud_icon(hud->painter, hud->entity_art, ICON_FLAG, (Vec2){box.x + 17, at.y}, 22,
                 colour_fade(COLOUR_WHITE, blink));
        at.x += 12;
    }
    draw_points(hud, seat_context_team_score(hud->seat_context, team), at,
                colour_for_text_on(colour));
    if (seat_context_team_is_renamed(hud->seat_context, team)) {
        painter_text(hud->painter, seat_context_team_name(hud->seat_context, hud->entity_art, team),
                     (Vec2){rect_centre(box).x, rect_bottom(box) + GAP + 10},
                     (TextStyle){13, COLOUR_WHITE, ALIGN_CENTRE, true, .max_width = box.width});
    }
}

static void draw_player(const HudContext *hud, Rect box, PlayerId id) {
    const TeeView *tee_view = tee_views_find(hud->tee_views, id);
    if (tee_view == NULL) {
        return;
    }
    const float middle = rect_centre(box).y;
    painter_panel(hud->painter, box, 12, COLOUR_PANEL);
    hud_portrait(hud->painter, hud->entity_art, &tee_view->skin, FACE_NORMAL,
                 (Vec2){box.x + 21, middle}, 22);
    draw_points(hud, hud->seat_context->model->now->players[id].score, (Vec2){box.x + 57, middle},
                id == hud->seat_context->self ? COLOUR_GOLD : COLOUR_WHITE);
}

// The player and their best opponent; for a spectator, the best two players.
static void draw_leaders(const HudContext *hud, Rect left, Rect right) {
    const IdList ranking = ranking_of(hud->seat_context, TEAM_NONE);
    const int32_t own = MAX(ranking_find(&ranking, hud->seat_context->self), 0);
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

static void draw_tag(const HudContext *hud, Rect row, const char *text, Colour colour) {
    const TextStyle style = {12, colour, ALIGN_CENTRE, .max_width = row.width - 20};
    const float width = painter_measure(hud->painter, text, style) + 20;
    painter_panel(hud->painter, rect_around(rect_centre(row), width, row.height), 10, COLOUR_PANEL);
    painter_text(hud->painter, text, rect_centre(row), style);
}

// Below the score bar's place, since most matches have none.
static void draw_mutators(const HudContext *hud, Rect place) {
    Tunings tunings = hud->seat_context->model->tunings->common;
    if (hud->seat_context->mode->race) { // which ignores these
        tunings.values[TUNING_instagib] = tunings.values[TUNING_only_weapon] = 0;
    }
    const MutatorSet set = mutators_in_force(&tunings);
    if (set != 0) {
        const Vec2 centre = {rect_centre(place).x, rect_bottom(place) + 12};
        draw_tag(hud, rect_around(centre, 2 * place.width, 20), mutators_titles(set).text,
                 COLOUR_GOLD);
    }
}

static void draw_caption(const HudContext *hud, Rect row) {
    const SeatContext *seat_context = hud->seat_context;
    const Phase phase = seat_context->stage->phase;
    const int32_t limit = stage_score_limit(seat_context->model->now, seat_context->stage,
                                            seat_context->model->rules);
    char text[96] = "";
    if (seat_context->stage_id != MAIN_STAGE) {
        text_append(text, sizeof text, "Stage %d · ", seat_context->stage_id);
    }
    if (phase == PHASE_LOBBY) {
        text_append(text, sizeof text, "Warm-up");
    } else if (seat_context->mode->race) {
        text_append(text, sizeof text, "%s as a team",
                    seat_context_has_laps(seat_context) ? "Racing" : "Playing");
    } else if (phase == PHASE_WAITING || phase == PHASE_WARMUP) {
        text_append(text, sizeof text, "Practice");
    } else if (phase == PHASE_SUDDEN_DEATH) {
        text_append(text, sizeof text, "Sudden death");
    } else if (limit ==
               tuning_info(TUNING_score_limit)->max / TUNING_SCALE) { // no score can reach it
        text_append(text, sizeof text, "Round %d", seat_context->stage->round);
    } else {
        append_limit(seat_context, limit, text, sizeof text);
    }
    draw_tag(hud, row, text, COLOUR_WHITE);
}

// The lap time of the player whom the camera follows. A racer's own is in the split timer.
static void draw_race(const HudContext *hud, Rect place) {
    const VisibleTee *tee = model_tee(hud->seat_context->model, hud->camera_controller->target);
    if (tee != NULL && seat_context_has_laps(hud->seat_context) &&
        (tee->id != hud->seat_context->self || hud->racer == NULL)) {
        const Rect box = {rect_centre(place).x - 80, place.y, 160, ROW_HEIGHT};
        const bool timed = lap_is_timed(&tee->core.lap);
        painter_panel(hud->painter, box, 12, COLOUR_PANEL);
        painter_digits(hud->painter,
                       tee->core.lap.state == LAP_DONE
                           ? "Finished"
                           : lap_time_text(timed ? tee->lap_ns : 0).text,
                       rect_centre(box),
                       (TextStyle){24, timed ? COLOUR_WHITE : COLOUR_MUTED, .align = ALIGN_CENTRE});
        time_change_draw(hud, (Vec2){rect_right(box) + GAP, rect_centre(box).y});
        place.y += ROW_HEIGHT + GAP;
    }
    if (race_stage_is_team(hud->seat_context->model->now, hud->seat_context->stage_id)) {
        draw_caption(hud, (Rect){place.x, place.y, place.width, place.height - ROW_HEIGHT - GAP});
    }
}

void score_bar_draw(const HudContext *hud, Rect place) {
    draw_mutators(hud, place);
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
    draw_caption(hud, (Rect){place.x, rect_bottom(left) + GAP, place.width,
                             place.height - ROW_HEIGHT - GAP});
}
