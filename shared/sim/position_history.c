#include "shared/sim/position_history.h"

static Fixed axis_distance(Vec a, Vec b) {
    return MAX(int_abs(a.x - b.x), int_abs(a.y - b.y));
}

void position_history_add(PositionHistory *history, const PositionFrame *frame) {
    history->newest = (history->newest + 1) % POSITION_HISTORY_TICKS;
    history->count = MIN(history->count + 1, POSITION_HISTORY_TICKS);
    history->frames[history->newest] = *frame;
    history->spread = 0;
    for (int32_t word = 0; word < COUNT_OF(frame->present.words); word++) {
        for (uint32_t bits = frame->present.words[word]; bits != 0; bits &= bits - 1) {
            const PlayerId id = word * 32 + __builtin_ctz(bits);
            for (int32_t age = 1;
                 age < history->count &&
                 position_frame_has(position_history_frame(history, age), id, frame->lives[id]);
                 age++) {
                const Fixed moved = axis_distance(
                    frame->positions[id], position_history_frame(history, age)->positions[id]);
                history->spread = MAX(history->spread, moved);
            }
        }
    }
}

void position_history_record(PositionHistory *history, const State *state) {
    PositionFrame frame = {.step = state_game_step(state)};
    if (state->pause.steps > 0 && history->count > 0 &&
        position_history_frame(history, 0)->step == frame.step) {
        return;
    }
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id)) {
            id_set_add(&frame.present, id);
            frame.lives[id] = state->tees[id].life;
            frame.positions[id] = vec_quantise(state->tees[id].position);
        }
    }
    position_history_add(history, &frame);
}

bool position_history_find(const PositionHistory *history, const State *state, PlayerId id,
                           int32_t lag, Vec *where) {
    *where = state->tees[id].position;
    int32_t later_lag = 0;
    for (int32_t age = 0; age < history->count && later_lag < lag; age++) {
        const PositionFrame *frame = position_history_frame(history, age);
        if (!position_frame_has(frame, id, state->tees[id].life)) {
            return false;
        }
        const int32_t frame_lag =
            (int32_t)MIN(state_game_step(state) - frame->step, LAG_MAX) * LAG_PER_STEP;
        const Vec back = vec_sub(frame->positions[id], *where);
        *where = frame_lag <= lag
                     ? frame->positions[id]
                     : vec_add(*where, vec_mul_div(back, lag - later_lag, frame_lag - later_lag));
        later_lag = frame_lag;
    }
    return true;
}

Fixed position_history_max_offset(const PositionHistory *history, const State *state) {
    const PositionFrame *newest = position_history_frame(history, 0);
    Fixed since = 0;
    FOR_EACH_ID (id, state->player_ids) {
        if (state_is_solid(state, id) && position_frame_has(newest, id, state->tees[id].life)) {
            since = MAX(since, axis_distance(newest->positions[id], state->tees[id].position));
        }
    }
    return since + history->spread;
}
