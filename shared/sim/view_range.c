#include "shared/sim/view_range.h"
#include "shared/sim/mode.h"

enum {
    LEAD_STEPS = 15, // a client draws its own tee up to about this far ahead of the server
    MAX_LEAD = 300 * UNIT,
    MIN_FOV = RATIO_ONE / 8,
    MAX_FOV = 8 * RATIO_ONE,
};

bool view_range_is_free(const State *state, PlayerId id) {
    const Player *player = &state->players[id];
    const Phase phase = state->stages[player->stage].phase;
    const bool practice = phase == PHASE_WAITING || phase == PHASE_WARMUP || phase == PHASE_LOBBY;
    return player->team == TEAM_SPECTATORS ||
           (player->eliminated && state->tees[id].state == TEE_ABSENT) ||
           (practice && player->stance != STANCE_PLAYING);
}

Ratio view_range_zoom_factor(int32_t zoom) {
    Ratio factor = RATIO_ONE;
    for (int32_t level = 0; level < int_abs(zoom); level++) {
        factor = zoom > 0 ? factor * 5 / 4 : factor * 4 / 5;
    }
    return factor;
}

Ratio view_range_fov(const State *state, const Rules *rules, PlayerId id) {
    const Ratio field = view_range_is_free(state, id)                  ? rules->fov_spectator
                        : state->tees[id].arms.in_hand == WEAPON_LASER ? rules->fov_laser
                                                                       : RATIO_ONE;
    const int32_t level = MIN(1 + state->players[id].streak, rules->fov_max_level);
    const Ratio widening =
        level == 1 ? RATIO_ONE
                   : ratio_exp2_negative((int64_t)rules->fov_level_log2 * (level - 1) / 2);
    const Ratio fov = fixed_scale(fixed_scale(rules_for(rules, id)->fov_base, field), widening);
    const Player *player = &state->players[id];
    if (player->zoom == 0 || !stage_mode(&state->stages[player->stage])->race) {
        return MAX(fov, MIN_FOV);
    }
    const Ratio zoomed = fixed_scale(fov, view_range_zoom_factor(player->zoom));
    return CLAMP(zoomed, MIN_FOV, MAX_FOV);
}

Box view_range_box(Vec centre, Ratio fov) {
    const Vec half = vec_mul_div((Vec){VIEW_RANGE_WIDTH / 2 * UNIT, VIEW_RANGE_HEIGHT / 2 * UNIT},
                                 RATIO_ONE, fov);
    return (Box){vec_sub(centre, half), vec_add(centre, half)};
}

Box view_range_with_margin(const State *state, const Rules *rules, PlayerId id, Vec camera) {
    const Tee *tee = &state->tees[id];
    const Box seen =
        view_range_box(view_range_is_free(state, id) ? camera : tee->position, tee->fov);
    Box box = box_around(seen.low, seen.high, rules_for(rules, id)->sight_margin);
    if (state_is_solid(state, id)) {
        const Fixed x = CLAMP(tee->velocity.x * LEAD_STEPS, -MAX_LEAD, MAX_LEAD);
        const Fixed y = CLAMP(tee->velocity.y * LEAD_STEPS, -MAX_LEAD, MAX_LEAD);
        box.low = vec_add(box.low, (Vec){MIN(x, 0), MIN(y, 0)});
        box.high = vec_add(box.high, (Vec){MAX(x, 0), MAX(y, 0)});
    }
    return box;
}
