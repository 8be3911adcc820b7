#include "client/view/hud/ranking.h"

#include "shared/base/text.h"

LapText best_lap_text(const Player *player) {
    return player->best_ms > 0 ? lap_time_text((int64_t)player->best_ms * 1000000) : (LapText){"–"};
}

// Higher is better.
static int64_t sort_key(const SeatContext *seat_context, const Player *player) {
    if (!seat_context->mode->race) {
        return player->score;
    }
    return player->best_ms > 0 ? -player->best_ms : INT64_MIN;
}

IdList ranking_of(const SeatContext *seat_context, Team team) {
    const State *state = seat_context->model->now;
    IdList ranking = {0};
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != seat_context->stage_id || player->team != team) {
            continue;
        }
        int32_t at = ranking.count++;
        for (; at > 0 && sort_key(seat_context, &state->players[ranking.ids[at - 1]]) <
                             sort_key(seat_context, player);
             at--) {
            ranking.ids[at] = ranking.ids[at - 1];
        }
        ranking.ids[at] = (CompactId)id;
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

void ranking_describe(const SeatContext *seat_context, char *out, size_t size) {
    const int32_t *scores = seat_context->stage->team_scores;
    const char *separator = "";
    out[0] = '\0';
    if (seat_context->mode->teams) {
        text_append(out, size, "red %d, blue %d", scores[TEAM_RED], scores[TEAM_BLUE]);
        separator = "; ";
    }
    for (Team team = TEAM_NONE; team < TEAM_SPECTATORS; team++) {
        const IdList ranking = ranking_of(seat_context, team);
        FOR_EACH_ID (id, ranking) {
            const Player *player = &seat_context->model->now->players[id];
            text_append(out, size, "%s%s", separator, model_name(seat_context->model, id));
            if (seat_context_has_laps(seat_context)) {
                text_append(out, size, " %s", best_lap_text(player).text);
            } else if (!seat_context->mode->race) {
                text_append(out, size, " %d", player->score);
            }
            separator = ", ";
        }
    }
}
