#include "sim/history.h"

static Fixed axis_distance(Vec a, Vec b) {
    return MAX(int_abs(a.x - b.x), int_abs(a.y - b.y));
}

void history_add(History *history, const HistoryFrame *frame) {
    history->newest = (history->newest + 1) % HISTORY_TICKS;
    history->count = MIN(history->count + 1, HISTORY_TICKS);
    history->frames[history->newest] = *frame;
    history->spread = 0;
    for (int32_t word = 0; word < COUNT_OF(frame->seen.words); word++) {
        for (uint32_t bits = frame->seen.words[word]; bits != 0; bits &= bits - 1) {
            const PlayerId id = word * 32 + __builtin_ctz(bits);
            for (int32_t age = 1; age < history->count &&
                                  history_shows(history_frame(history, age), id, frame->lives[id]);
                 age++) {
                const Fixed moved =
                    axis_distance(frame->positions[id], history_frame(history, age)->positions[id]);
                history->spread = MAX(history->spread, moved);
            }
        }
    }
}

void history_record(History *history, const State *state) {
    HistoryFrame frame = {.step = state->step};
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            id_set_add(&frame.seen, id);
            frame.lives[id] = state->tees[id].life;
            frame.positions[id] = vec_coarse(state->tees[id].position);
        }
    }
    history_add(history, &frame);
}

bool history_find(const History *history, const State *state, PlayerId id, int32_t lag,
                  Vec *where) {
    *where = state->tees[id].position;
    int32_t later_lag = 0;
    for (int32_t age = 0; age < history->count && later_lag < lag; age++) {
        const HistoryFrame *frame = history_frame(history, age);
        if (!history_shows(frame, id, state->tees[id].life)) {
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
    const HistoryFrame *newest = history_frame(history, 0);
    Fixed since = 0;
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id) && history_shows(newest, id, state->tees[id].life)) {
            since = MAX(since, axis_distance(newest->positions[id], state->tees[id].position));
        }
    }
    return since + history->spread;
}
