#include "client/view/hud/match_point_text.h"

#include "shared/base/text.h"

MatchPointText match_point_text(const HudContext *hud) {
    const SeatContext *seat_context = hud->seat_context;
    const Model *model = seat_context->model;
    const Mode *mode = seat_context->mode;
    const MatchPoint point = hud->feedback->match_point;
    const bool has_side = !hud->is_shared && seat_context->player->team != TEAM_SPECTATORS;
    MatchPointText text = {.detail = mode->flags      ? "One more capture wins"
                                     : mode->one_life ? "One more round wins"
                                                      : "One more kill wins",
                           .colour = has_side && !point.is_ours ? COLOUR_DANGER : COLOUR_GOLD};
    const PlayerId leader = point.is_ours ? seat_context->self : point.rival;
    if (point.rivals + point.is_ours > 1) {
        text_copy(text.title, sizeof text.title, "Match point");
    } else if (point.is_ours && has_side && !model->recorded) {
        text_copy(text.title, sizeof text.title, "Your match point");
    } else {
        text_append(text.title, sizeof text.title, "Match point for %s",
                    mode->teams ? seat_context_team_name(seat_context, hud->entity_art,
                                                         model->now->players[leader].team)
                                : model_name(model, leader));
    }
    return text;
}
