#include "shared/sim/hook_preview.h"

#include "shared/sim/map_rules.h"
#include "shared/sim/tee.h"
#include "shared/sim/teleport.h"

#include <string.h>

enum { MAX_FLIGHT_STEPS = 2 * STEPS_PER_SECOND }; // a map may tune the hook to crawl

void hook_preview_begin(HookPreviewScene *scene, const State *state, StageId stage) {
    State *copy = &scene->state;
    FOR_EACH_ID (id, copy->player_ids) {
        copy->players[id].present = false;
    }
    copy->player_ids.count = 0;
    copy->step = state_game_step(state);
    copy->stages[stage] = state->stages[stage];
    copy->stages[stage].phase = PHASE_PLAYING; // a countdown would hold the hook back
    memcpy(copy->switches[stage], state->switches[stage], sizeof copy->switches[stage]);
}

void hook_preview_add_tee(HookPreviewScene *scene, PlayerId id, const Player *player,
                          const Tee *tee) {
    id_list_insert(&scene->state.player_ids, id);
    scene->state.players[id] = *player;
    scene->state.tees[id] = *tee;
}

static bool was_refused(const Events *events) {
    bool refused = false;
    for (int32_t i = 0; i < events->count; i++) {
        refused |= events->items[i].kind == EVENT_HOOK_REFUSED;
    }
    return refused;
}

// The hook keeps only the exit, so this looks for the entrance along its last direction.
static Vec entrance_of(const StepContext *step, PlayerId id, StepMove so_far, Angle angle) {
    Rules scratch;
    const Rules *rules = rules_for_tee(step->rules, step->map, step->old, id, &scratch);
    const Vec goal =
        vec_add(so_far.to, vec_from_angle(angle, rules->hook_start + rules->hook_speed));
    const Passage passage =
        teleport_find_passage(step, MARK_HOOK_TELEPORT, (StepMove){so_far.to, goal}, id);
    return passage.found ? passage.entrance : so_far.to;
}

HookPreview hook_preview(HookPreviewScene *scene, const Map *map, const Rules *rules, PlayerId id) {
    static const PositionHistory NO_HISTORY = {0};
    State *state = &scene->state;
    Tee *tee = &state->tees[id];
    const StepContext step = {map,
                              rules,
                              state,
                              &scene->grid,
                              &NO_HISTORY,
                              .requests = &scene->requests,
                              .events = &scene->events};
    Input input = tee->input;
    input.hook =
        (Button){.held = true, .presses = (uint8_t)((input.hook.presses + 1) % PRESS_CYCLE)};
    input.lag = 0;
    hook_release(&tee->hook);
    HookPreview preview = {.count = 1, .segments = {{tee->position, tee->position}}};
    for (int32_t steps = 0; steps < MAX_FLIGHT_STEPS; steps++) {
        tee_grid_build(&scene->grid, state);
        scene->requests.tees[id] = (TeeRequests){0};
        scene->requests.hit_count = scene->events.count = 0;
        Tee next;
        tee_step(&step, id, &input, &next);
        const Hook hook = next.hook;
        StepMove *segment = &preview.segments[preview.count - 1];
        if (hook.state == HOOK_FLYING && hook.exit != tee->hook.exit) {
            segment->to = entrance_of(&step, id, *segment, input.aim);
            if (preview.count == MAX_HOOK_SEGMENTS) {
                break;
            }
            segment = &preview.segments[preview.count++];
            segment->from = teleport_exit_position(map, hook.exit - 1);
        }
        if (hook.state != HOOK_IDLE || tee->frozen == 0) {
            segment->to = hook.tip;
        }
        if (hook.state != HOOK_FLYING) {
            preview.target = hook.state == HOOK_ON_WALL    ? HOOK_TARGET_ROCK
                             : hook.state == HOOK_ON_TEE   ? HOOK_TARGET_TEE
                             : was_refused(&scene->events) ? HOOK_TARGET_UNHOOKABLE
                                                           : HOOK_TARGET_NOTHING;
            preview.tee = hook.target;
            break;
        }
        tee_finish_move(&step, id, &next);
        *tee = next;
        state->step++;
    }
    return preview;
}
