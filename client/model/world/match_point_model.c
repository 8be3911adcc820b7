#include "client/model/world/match_point_model.h"

#include "shared/sim/match_point.h"

MatchPoint match_point_for(const Model *model, PlayerId self) {
    const Player *players = model->now->players;
    MatchPoint point = {0};
    if (model_rules_mod(model, players[self].stage) != NULL) {
        return point;
    }
    const IdList leaders = match_point_players(model->now, players[self].stage, model->rules);
    bool is_counted[TEAM_COUNT] = {false};
    FOR_EACH_ID (id, leaders) {
        const Team team = players[id].team;
        if (id == self || teams_are_allied(team, players[self].team)) {
            point.is_ours = true;
        } else if (!is_counted[team]) {
            is_counted[team] = team != TEAM_NONE;
            point.rival = point.rivals++ == 0 ? id : point.rival;
        }
    }
    return point;
}
