#include "view/ranking.h"

#include "base/text.h"

LapText best_lap_text(const Player *player) {
    return player->best_ms > 0 ? lap_time_text((int64_t)player->best_ms * 1000000) : (LapText){"–"};
}

// The more, the better.
static int64_t merit_of(const Outlook *outlook, const Player *player) {
    if (!outlook->mode->race) {
        return player->score;
    }
    return player->best_ms > 0 ? -player->best_ms : INT64_MIN;
}

IdList ranking_of(const Outlook *outlook, Team team) {
    const State *state = outlook->model->now;
    IdList ranking = {0};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != outlook->stage_id || player->team != team) {
            continue;
        }
        int32_t at = ranking.count++;
        for (; at > 0 &&
               merit_of(outlook, &state->players[ranking.ids[at - 1]]) < merit_of(outlook, player);
             at--) {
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
            const Player *player = &outlook->model->now->players[id];
            text_append(out, size, "%s%s ", separator, model_name(outlook->model, id));
            if (outlook->mode->race) {
                text_append(out, size, "%s", best_lap_text(player).text);
            } else {
                text_append(out, size, "%d", player->score);
            }
            separator = ", ";
        }
    }
}
