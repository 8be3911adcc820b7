#include "sim/history.h"

static const HistoryFrame *frame_at(const History *history, int32_t age) {
    return &history->frames[(history->newest + HISTORY_TICKS - age) % HISTORY_TICKS];
}

static bool shows(const HistoryFrame *frame, const State *state, PlayerId id) {
    return id_set_has(&frame->seen, id) && frame->lives[id] == state->tees[id].life;
}

static Fixed axis_distance(Vec a, Vec b) {
    return MAX(int_abs(a.x - b.x), int_abs(a.y - b.y));
}

void history_record(History *history, const State *state) {
    history->newest = (history->newest + 1) % HISTORY_TICKS;
    history->count = MIN(history->count + 1, HISTORY_TICKS);
    history->spread = 0;
    HistoryFrame *frame = &history->frames[history->newest];
    frame->step = state->step;
    frame->seen = (IdSet){0};
    FOR_EACH_ID (id, state->player_ids) {
        if (!state_is_solid(state, id)) {
            continue;
        }
        id_set_add(&frame->seen, id);
        frame->lives[id] = state->tees[id].life;
        frame->positions[id] = vec_coarse(state->tees[id].position);
        for (int32_t age = 1; age < history->count && shows(frame_at(history, age), state, id);
             age++) {
            const Fixed moved =
                axis_distance(frame->positions[id], frame_at(history, age)->positions[id]);
            history->spread = MAX(history->spread, moved);
        }
    }
}

bool history_find(const History *history, const State *state, PlayerId id, int32_t lag,
                  Vec *where) {
    *where = state->tees[id].position;
    int32_t later_lag = 0;
    for (int32_t age = 0; age < history->count && later_lag < lag; age++) {
        const HistoryFrame *frame = frame_at(history, age);
        if (!shows(frame, state, id)) {
            return false;
        }
        const int32_t frame_lag = (int32_t)MIN(state->step - frame->step, LAG_MAX) * LAG_PER_STEP;
        const Vec back = vec_sub(frame->positions[id], *where);
        *where = frame_lag <= lag
                     ? frame->positions[id]
                     : vec_add(*where, vec_share(back, lag - later_lag, frame_lag - later_lag));
        later_lag = frame_lag;
    }
    return true;
}

Fixed history_reach(const History *history, const State *state) {
    const HistoryFrame *newest = frame_at(history, 0);
    Fixed since = 0;
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id) && shows(newest, state, id)) {
            since = MAX(since, axis_distance(newest->positions[id], state->tees[id].position));
        }
    }
    return since + history->spread;
}
