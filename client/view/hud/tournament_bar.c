#include "client/view/hud/tournament_bar.h"

#include "client/view/hud/tournament_text.h"
#include "shared/base/text.h"

#define LINE_HEIGHT 28.0F

// Returns the place of the line above it.
static Rect draw_line(const UiPainter *painter, Rect place, const char *text, Colour colour) {
    if (text[0] == '\0') {
        return place;
    }
    const TextStyle style = {16, colour, ALIGN_CENTRE, .max_width = place.width - 24};
    const float width = painter_measure(painter, text, style) + 24;
    painter_panel(painter, rect_around(rect_centre(place), width, LINE_HEIGHT), 12, COLOUR_SHEET);
    painter_text(painter, text, rect_centre(place), style);
    return (Rect){place.x, place.y - LINE_HEIGHT - 4, place.width, place.height};
}

static TournamentText describe_watched(const TournamentView *view, StageId stage) {
    TournamentText line = {""};
    for (const LiveMatch *live = view->live.items; live < view->live.items + view->live.count;
         live++) {
        if (live_match_has_stage(live) && live->stage == stage) {
            const int32_t *sides = view->bracket.matches[live->match].sides;
            text_append(line.text, sizeof line.text, "%s: %s  %d:%d  %s",
                        tournament_round_text(&view->bracket, live->match).text,
                        tournament_entrant_name(view, sides[0]).text, live->scores[0],
                        live->scores[1], tournament_entrant_name(view, sides[1]).text);
        }
    }
    return line;
}

void tournament_bar_draw(const HudContext *hud, Rect weapon_bar) {
    const SeatContext *seat_context = hud->seat_context;
    const TournamentView *view = &seat_context->model->tournament;
    const bool is_watching = seat_context->player->team == TEAM_SPECTATORS;
    if (view->status != TOURNAMENT_RUNNING || weapon_bar.width <= 0 ||
        (!is_watching && seat_context->stage->phase != PHASE_COUNTDOWN)) {
        return;
    }
    Rect place = {weapon_bar.x, weapon_bar.y - LINE_HEIGHT - 4, weapon_bar.width, LINE_HEIGHT};
    if (is_watching) {
        place = draw_line(hud->painter, place, describe_watched(view, seat_context->stage_id).text,
                          COLOUR_WHITE);
    }
    draw_line(hud->painter, place, tournament_player_text(view, seat_context->self).text,
              COLOUR_GOLD);
}
