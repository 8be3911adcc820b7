#include "view/ranking.h"

#include "base/text.h"

IdList ranking_of(const Outlook *outlook, Team team) {
    const State *state = outlook->model->now;
    IdList ranking = {0};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != outlook->stage_id || player->team != team) {
            continue;
        }
        int32_t at = ranking.count++;
        for (; at > 0 && state->players[ranking.ids[at - 1]].score < player->score; at--) {
            ranking.ids[at] = ranking.ids[at - 1];
        }
        ranking.ids[at] = (uint8_t)id;
    }
    return ranking;
}

int32_t ranking_find(const IdList *ranking, PlayerId id) {
    for (int32_t i = 0; i < ranking->count; i++) {
        if (ranking->ids[i] == id) {
            return i;
        }
    }
    return -1;
}

void ranking_describe(const Outlook *outlook, char *out, size_t size) {
    const int32_t *scores = outlook->stage->team_scores;
    const char *separator = "";
    out[0] = '\0';
    if (outlook->mode->teams) {
        text_append(out, size, "red %d, blue %d", scores[TEAM_RED], scores[TEAM_BLUE]);
        separator = "; ";
    }
    for (Team team = TEAM_NONE; team < TEAM_SPECTATORS; team++) {
        const IdList ranking = ranking_of(outlook, team);
        FOR_EACH_ID (id, ranking) {
            text_append(out, size, "%s%s %d", separator, model_name(outlook->model, id),
                        outlook->model->now->players[id].score);
            separator = ", ";
        }
    }
}
