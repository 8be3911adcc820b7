#include "shared/net/protocol/stage_list.h"

#include "shared/sim/lap.h"
#include "shared/sim/mode.h"

void stage_list_make(StageList *list, const State *state) {
    *list = (StageList){0};
    FOR_EACH_ID (id, state->stage_ids) {
        const Stage *stage = &state->stages[id];
        if (id != MAIN_STAGE) {
            list->stages[id] = (ListedStage){true, laps_team_is_under_way(state, id), stage->lock,
                                             (uint8_t)stage->mode, stage->practice};
        }
    }
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        if (player->stage != MAIN_STAGE) {
            list->players[id] = (StagePlace){(uint8_t)player->stage,
                                             player->team == TEAM_SPECTATORS, player->visitor};
        }
    }
}

void stage_list_code(BitStream *stream, StageList *list) {
    for (StageId id = MAIN_STAGE + 1; id < MAX_STAGES; id++) {
        ListedStage *stage = &list->stages[id];
        stage->open = bit_stream_bool(stream, stage->open);
        if (stage->open) {
            stage->under_way = bit_stream_bool(stream, stage->under_way);
            stage->lock = (uint8_t)bit_stream_int(stream, stage->lock, 0, STAGE_LOCKED_BY_SERVER);
            stage->mode = (uint8_t)bit_stream_int(stream, stage->mode, 0, MODE_ID_LIMIT - 1);
            bit_stream_require(stream, mode_with_id(stage->mode) != NULL);
            stage->practice =
                (uint8_t)bit_stream_int(stream, stage->practice, 0, PRACTICE_OWN_CLOCKS);
        }
    }
    for (StagePlace *place = list->players; place < list->players + MAX_PLAYERS; place++) {
        place->stage = (uint8_t)bit_stream_count(stream, place->stage, 0, MAX_STAGES - 1);
        if (place->stage != MAIN_STAGE) {
            bit_stream_require(stream, list->stages[place->stage].open);
            place->spectating = bit_stream_bool(stream, place->spectating);
            place->visitor = bit_stream_bool(stream, place->visitor);
        }
    }
}
