#include "client/model/race/race_context.h"

#include "shared/sim/race.h"

LeaderboardKey race_context_board(const RaceContext *context, int32_t runners) {
    return (LeaderboardKey){context->map_hash, race_tunings_hash(session_tunings(context->session)),
                            runners};
}

void race_context_announce(const RaceContext *context, int32_t seat, SplitComparison comparison) {
    const PlayerId id = context->model->seats[seat].player;
    if (id != NOBODY) {
        event_bus_publish(session_bus(context->session),
                          &(ModelEvent){id, MODEL_EVENT_SPLIT, .comparison = comparison});
    }
}
