#include "server/game/podium.h"

#include "shared/sim/mode.h"

static bool team_has_won(const Stage *stage) {
    return stage_mode(stage)->teams && stage->winning_team != TEAM_NONE;
}

bool placings_is_winner(const State *state, PlayerId id) {
    const Player *player = &state->players[id];
    const Stage *stage = &state->stages[player->stage];
    return team_has_won(stage) ? player->team == stage->winning_team : id == stage->winner;
}

// Higher is better.
static int64_t sort_key(const State *state, PlayerId id) {
    return ((int64_t)placings_is_winner(state, id) << 33) + state->players[id].score;
}

void placings_find(Placings *placings, const State *state, StageId stage) {
    PodiumEntry *entries = placings->entries;
    placings->count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage == stage && player->team != TEAM_SPECTATORS) {
            int32_t at = placings->count++;
            for (; at > 0 && sort_key(state, entries[at - 1].player) < sort_key(state, id); at--) {
                entries[at] = entries[at - 1];
            }
            entries[at] = (PodiumEntry){id, .score = player->score};
        }
    }
    for (int32_t i = 0; i < placings->count; i++) {
        const PlayerId id = entries[i].player;
        if (team_has_won(&state->stages[stage])) {
            entries[i].place = placings_is_winner(state, id) ? 1 : MAX_PLAYERS;
        } else {
            const bool tied =
                i > 0 && sort_key(state, entries[i - 1].player) == sort_key(state, id);
            entries[i].place = tied ? entries[i - 1].place : i + 1;
        }
    }
}

void podium_fill(PodiumMessage *podium, const Placings *placings, const State *state) {
    const int32_t room =
        team_has_won(&state->stages[podium->stage]) ? MAX_PODIUM : MATCH_PODIUM_PLACES;
    podium->count = 0;
    for (int32_t i = 0; i < MIN(placings->count, room); i++) {
        if (placings->entries[i].place <= MATCH_PODIUM_PLACES) {
            podium->entries[podium->count++] = placings->entries[i];
        }
    }
}
