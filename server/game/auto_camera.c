#include "server/game/auto_camera.h"

#include "shared/sim/flag.h"
#include "shared/sim/tuning.h"

enum {
    HIT_ACTIVITY = 1000,
    CARRIER_ACTIVITY = 300, // for each tick with a flag, which outweighs any fight
    DECAY_TICKS = 2 * TICKS_PER_SECOND,
    MIN_FOLLOW_TICKS = 4 * TICKS_PER_SECOND,
    LINGER_STEPS = STEPS_PER_SECOND, // how long the camera stays on a dead tee
};

void auto_camera_add_event(AutoCamera *auto_camera, const Event *event) {
    if (event->kind == EVENT_HIT && event->other != NOBODY && event->other != event->tee) {
        auto_camera->activity[event->other] += HIT_ACTIVITY + HIT_ACTIVITY * event->amount / 4;
        auto_camera->activity[event->tee] += HIT_ACTIVITY / 2;
    }
}

static PlayerId most_active_on(const AutoCamera *auto_camera, const State *state, StageId stage) {
    PlayerId most_active = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && state_is_solid(state, id) &&
            (most_active == NOBODY ||
             auto_camera->activity[id] > auto_camera->activity[most_active])) {
            most_active = id;
        }
    }
    return most_active;
}

static bool keeps_target(const AutoCamera *auto_camera, const State *state, StageId stage,
                         PlayerId candidate) {
    const PlayerId id = auto_camera_target(auto_camera, stage);
    if (id == NOBODY || !state->players[id].present || state->players[id].stage != stage) {
        return false;
    }
    if (!state_is_solid(state, id)) {
        return state->tees[id].state == TEE_DEAD && state->tees[id].dead_for < LINGER_STEPS;
    }
    return auto_camera->targets[stage].ticks < MIN_FOLLOW_TICKS ||
           auto_camera->activity[candidate] <= 2 * auto_camera->activity[id] + HIT_ACTIVITY;
}

void auto_camera_tick(AutoCamera *auto_camera, const State *state, const Map *map) {
    FOR_EACH_ID (id, state->player_ids) {
        int32_t *activity = &auto_camera->activity[id];
        *activity += (flag_carried_by(state, map, id) != NO_FLAG ? CARRIER_ACTIVITY : 0) -
                     *activity / DECAY_TICKS;
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        const PlayerId candidate = most_active_on(auto_camera, state, stage);
        if (keeps_target(auto_camera, state, stage, candidate)) {
            auto_camera->targets[stage].ticks = count_up(auto_camera->targets[stage].ticks);
        } else {
            auto_camera->targets[stage].chosen = candidate != NOBODY;
            auto_camera->targets[stage].player = candidate;
            auto_camera->targets[stage].ticks = 0;
        }
    }
}

PlayerId auto_camera_target(const AutoCamera *auto_camera, StageId stage) {
    return auto_camera->targets[stage].chosen ? auto_camera->targets[stage].player : NOBODY;
}
