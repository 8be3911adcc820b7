#include "client/view/world/seat_context.h"

#include "shared/base/text.h"
#include "shared/sim/flag.h"
#include "shared/sim/race.h"

bool seat_context_get(const Model *model, int32_t seat, SeatContext *seat_context) {
    const PlayerId self = model->seats[seat].player;
    if (model->state != CONNECTION_PLAYING || self == NOBODY) {
        return false;
    }
    const Player *player = &model->now->players[self];
    const Stage *stage = &model->now->stages[player->stage];
    *seat_context = (SeatContext){.model = model,
                                  .seat = &model->seats[seat],
                                  .self = self,
                                  .player = player,
                                  .tee = model_tee(model, self),
                                  .stage_id = player->stage,
                                  .stage = stage,
                                  .mode = stage_mode(stage),
                                  .rules_mod = model_rules_mod(model, player->stage)};
    return true;
}

bool seat_context_get_for_event(const Model *model, int32_t seat, const Event *event,
                                SeatContext *seat_context) {
    return seat_context_get(model, seat, seat_context) && event->stage == seat_context->stage_id;
}

bool seat_context_has_laps(const SeatContext *seat_context) {
    return seat_context->mode->race && map_has_course(seat_context->model->map);
}

bool seat_context_is_free_play(const SeatContext *seat_context) {
    return seat_context->mode->race && !seat_context_has_laps(seat_context);
}

bool seat_context_can_practise(const SeatContext *seat_context) {
    return seat_context->mode->race && model_rules_mod(seat_context->model, MAIN_STAGE) == NULL &&
           !seat_context->model->recorded;
}

const char *seat_context_title(const SeatContext *seat_context) {
    const ModManifest *mod = seat_context->rules_mod;
    return mod != NULL                               ? mod->title
           : seat_context_is_free_play(seat_context) ? "Free play"
                                                     : seat_context->mode->title;
}

const char *seat_context_goal(const SeatContext *seat_context) {
    const ModManifest *mod = seat_context->rules_mod;
    return mod != NULL && mod->description[0] != '\0' ? mod->description
           : seat_context_is_free_play(seat_context)  ? "Just for fun, with no clock and no score"
                                                      : seat_context->mode->goal;
}

bool seat_context_team_is_renamed(const SeatContext *seat_context, Team team) {
    return seat_context->rules_mod != NULL && seat_context->rules_mod->team_names[team][0] != '\0';
}

const char *seat_context_team_name(const SeatContext *seat_context, const EntityArt *art,
                                   Team team) {
    return seat_context_team_is_renamed(seat_context, team)
               ? seat_context->rules_mod->team_names[team]
               : team_colour_info(art, team)->title;
}

bool seat_context_counts_captures(const SeatContext *seat_context) {
    return seat_context->rules_mod == NULL &&
           mode_counts_captures(seat_context->mode, seat_context->model->rules);
}

int32_t seat_context_team_score(const SeatContext *seat_context, Team team) {
    const Stage *stage = seat_context->stage;
    if (!seat_context_counts_captures(seat_context)) {
        return stage->team_scores[team];
    }
    // Older demos have only the points.
    const bool lacks_count = seat_context->model->recorded &&
                             stage->captures[TEAM_RED] + stage->captures[TEAM_BLUE] == 0;
    return lacks_count ? stage->team_scores[team] / seat_context->model->rules->capture_team_points
                       : stage->captures[team];
}

void seat_context_describe_winner(const SeatContext *seat_context, const EntityArt *art, char *out,
                                  size_t size) {
    const Stage *stage = seat_context->stage;
    const Team team = stage->winning_team;
    if (seat_context->mode->teams && team != TEAM_NONE) {
        text_append(out, size, "%s %s", seat_context_team_name(seat_context, art, team),
                    seat_context_team_is_renamed(seat_context, team) ? "win" : "wins");
    } else {
        text_append(out, size, "%s wins",
                    stage->winner != NOBODY ? model_name(seat_context->model, stage->winner)
                                            : "Nobody");
    }
}

bool seat_context_has_ending(const SeatContext *seat_context) {
    const PodiumMessage *podium = &seat_context->model->ending.podium;
    return seat_context->stage->phase == PHASE_RESULTS && podium->present &&
           podium->stage == seat_context->stage_id;
}

bool seat_context_has_replay(const SeatContext *seat_context) {
    return seat_context_has_ending(seat_context) &&
           seat_context->model->ending.replay.state == REPLAY_PLAYING;
}

int32_t seat_context_seconds_to_next_match(const SeatContext *seat_context) {
    return seat_context->model->tournament.status != TOURNAMENT_RUNNING
               ? seconds_in(seat_context->stage->timer)
               : 0;
}

bool seat_context_is_contestant(const SeatContext *seat_context, PlayerId id) {
    const Player *player = &seat_context->model->now->players[id];
    return player->present && player->stage == seat_context->stage_id &&
           player->team != TEAM_SPECTATORS;
}

bool seat_context_is_spectating(const SeatContext *seat_context) {
    return seat_context->seat->free_camera ||
           (seat_context->player->stance != STANCE_PLAYING && !seat_context->model->recorded);
}

Moment seat_context_moment(const SeatContext *seat_context) {
    return model_moment_of_seat(seat_context->model, seat_context->seat);
}

bool seat_context_sees_on_other_stage(const SeatContext *seat_context, PlayerId id) {
    const Model *model = seat_context->model;
    const Player *player = &model->now->players[id];
    return race_shows_other_stages(model->map, seat_context->stage) && seat_context->mode->race &&
           player->present && player->stage != seat_context->stage_id &&
           stage_mode(&model->now->stages[player->stage])->race;
}

bool seat_context_can_rejoin(const SeatContext *seat_context) {
    return seat_context->player->team == TEAM_SPECTATORS ||
           seat_context->player->stance != STANCE_PLAYING;
}

bool seat_context_waits_in_tournament(const SeatContext *seat_context) {
    const TournamentView *view = &seat_context->model->tournament;
    const LiveMatch *own =
        tournament_live_match_of(view, tournament_entrant_of(view, seat_context->self));
    return view->status == TOURNAMENT_RUNNING && seat_context->player->team == TEAM_SPECTATORS &&
           (own == NULL || own->phase == LIVE_CALLED);
}

StageId seat_context_next_tournament_stage(const SeatContext *seat_context) {
    const LiveMatches *live = &seat_context->model->tournament.live;
    int32_t nearest = MAX_STAGES;
    for (const LiveMatch *match = live->items; match < live->items + live->count; match++) {
        const int32_t ahead = (match->stage - seat_context->stage_id + MAX_STAGES) % MAX_STAGES;
        if (match->phase == LIVE_PLAYING && ahead > 0) {
            nearest = MIN(nearest, ahead);
        }
    }
    return (seat_context->stage_id + nearest) % MAX_STAGES;
}

Colour seat_context_name_colour(const SeatContext *seat_context, const EntityArt *art,
                                PlayerId id) {
    const Team team = id != NOBODY ? seat_context->model->now->players[id].team : TEAM_NONE;
    return team_name_colour(art, team);
}

Weapon seat_context_pickup_weapon(const SeatContext *seat_context, const Spot *pickup) {
    return seat_context->mode->race ? race_pickup_weapon(pickup) : pickup->weapon;
}

Colour seat_context_flag_colour(const SeatContext *seat_context, const EntityArt *art,
                                int32_t index) {
    const Spot *flag = &seat_context->model->map->flags.items[index];
    return flag->team != TEAM_NONE ? team_colour(art, flag->team) : colour_rgb(flag->colour);
}

bool seat_context_flag_is_away(const SeatContext *seat_context, Team team) {
    const Spots *flags = &seat_context->model->map->flags;
    for (int32_t i = 0; seat_context->mode->flags && i < flags->count; i++) {
        if (flags->items[i].team == team &&
            seat_context->model->now->flags[seat_context->stage_id][i].state != FLAG_HOME) {
            return true;
        }
    }
    return false;
}

bool seat_context_carried_flag(const SeatContext *seat_context, PlayerId id, int32_t *index) {
    *index = flag_carried_by(seat_context->model->now, seat_context->model->map, id);
    return *index != NO_FLAG;
}
