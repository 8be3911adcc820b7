#include "server/game/auto_camera.h"

#include "shared/sim/flag.h"
#include "shared/sim/tuning.h"

enum {
    HIT_HEAT = 1000,
    CARRIER_HEAT = 300, // a tick, which outweighs any fight
    COOLING_TICKS = 2 * TICKS_PER_SECOND,
    SHORTEST_SHOT = 4 * TICKS_PER_SECOND,
    MOURNING_STEPS = STEPS_PER_SECOND, // the camera stays to see the debris fall
};

void auto_camera_add_event(AutoCamera *auto_camera, const Event *event) {
    if (event->kind == EVENT_HIT && event->other != NOBODY && event->other != event->tee) {
        auto_camera->heat[event->other] += HIT_HEAT + HIT_HEAT * event->amount / 4;
        auto_camera->heat[event->tee] += HIT_HEAT / 2;
    }
}

static PlayerId hottest_on(const AutoCamera *auto_camera, const State *state, StageId stage) {
    PlayerId hottest = NOBODY;
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && state_is_solid(state, id) &&
            (hottest == NOBODY || auto_camera->heat[id] > auto_camera->heat[hottest])) {
            hottest = id;
        }
    }
    return hottest;
}

static bool is_worth_keeping(const AutoCamera *auto_camera, const State *state, StageId stage,
                             PlayerId rival) {
    const PlayerId id = auto_camera_target(auto_camera, stage);
    if (id == NOBODY || !state->players[id].present || state->players[id].stage != stage) {
        return false;
    }
    if (!state_is_solid(state, id)) {
        return state->tees[id].state == TEE_DEAD && state->tees[id].dead_for < MOURNING_STEPS;
    }
    return auto_camera->shots[stage].ticks < SHORTEST_SHOT ||
           auto_camera->heat[rival] <= 2 * auto_camera->heat[id] + HIT_HEAT;
}

void auto_camera_tick(AutoCamera *auto_camera, const State *state, const Map *map) {
    FOR_EACH_ID (id, state->player_ids) {
        int32_t *heat = &auto_camera->heat[id];
        *heat +=
            (flag_carried_by(state, map, id) != NO_FLAG ? CARRIER_HEAT : 0) - *heat / COOLING_TICKS;
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        const PlayerId rival = hottest_on(auto_camera, state, stage);
        if (is_worth_keeping(auto_camera, state, stage, rival)) {
            auto_camera->shots[stage].ticks = count_up(auto_camera->shots[stage].ticks);
        } else {
            auto_camera->shots[stage].chosen = rival != NOBODY;
            auto_camera->shots[stage].player = rival;
            auto_camera->shots[stage].ticks = 0;
        }
    }
}

PlayerId auto_camera_target(const AutoCamera *auto_camera, StageId stage) {
    return auto_camera->shots[stage].chosen ? auto_camera->shots[stage].player : NOBODY;
}
