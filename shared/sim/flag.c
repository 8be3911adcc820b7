#include "shared/sim/flag.h"

#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

int32_t flag_carried_by(const State *state, const Map *map, PlayerId id) {
    const Flag *flags = state->flags[state->players[id].stage];
    for (int32_t i = 0; i < map->flags.count; i++) {
        if (flags[i].state == FLAG_CARRIED && flags[i].carrier == id) {
            return i;
        }
    }
    return NO_FLAG;
}

void flag_step(const Map *map, const Rules *rules, const Flag *old, Flag *next) {
    *next = *old;
    if (old->state != FLAG_DROPPED) {
        return;
    }
    next->wait = count_down(old->wait);
    const Vec velocity =
        velocity_clamped(rules, (Vec){old->velocity.x, old->velocity.y + rules->gravity});
    const CollisionShape shape = {rules->flag_size / 2, rules->flag_size / 2};
    const SlideResult slide = terrain_slide(map, shape, old->position, velocity);
    next->position = slide.end;
    next->velocity = velocity;
    if (slide.stopped_y) {
        const bool settles = int_abs(velocity.y) <= 2 * rules->gravity;
        next->velocity.y = settles ? 0 : -fixed_scale(velocity.y, rules->flag_bounce);
    }
}

static void return_to_base(const CommitContext *commit, StageId stage, int32_t index) {
    commit->state->flags[stage][index] =
        (Flag){.carrier = NOBODY, .position = spot_position(&commit->map->flags.items[index])};
}

void flags_reset(const CommitContext *commit, StageId stage) {
    for (int32_t i = 0; i < commit->map->flags.count; i++) {
        return_to_base(commit, stage, i);
    }
}

static void emit_flag_event(const CommitContext *commit, StageId stage, EventKind kind, PlayerId id,
                            int32_t index) {
    commit_emit(commit, stage, (Event){.kind = kind, .tee = id, .amount = index});
}

bool flag_drop(const CommitContext *commit, PlayerId carrier) {
    State *state = commit->state;
    const int32_t index = flag_carried_by(state, commit->map, carrier);
    if (index != NO_FLAG) {
        const StageId stage = state->players[carrier].stage;
        state->flags[stage][index] = (Flag){.state = FLAG_DROPPED,
                                            .carrier = NOBODY,
                                            .position = state->tees[carrier].position,
                                            .wait = commit->rules->flag_return};
        emit_flag_event(commit, stage, EVENT_FLAG_DROPPED, carrier, index);
    }
    return index != NO_FLAG;
}

static bool touches(const CommitContext *commit, Vec tee, Vec flag) {
    return vec_shorter_than(vec_sub(tee, flag), commit->rules->flag_radius) &&
           terrain_line_is_clear(commit->map, tee, flag);
}

static bool skips(const CommitContext *commit, StepMove tee, Vec flag) {
    return move_skips_circle(tee, flag, commit->rules->flag_radius) &&
           terrain_line_is_clear(commit->map, segment_nearest_point(tee.from, tee.to, flag), flag);
}

static void score_capture(const CommitContext *commit, Stage *stage, Player *player) {
    if (stage_keeps_score(stage)) {
        player->score += commit->rules->capture_points;
        stage->team_scores[player->team] += commit->rules->capture_team_points;
        stage->captures[player->team]++;
        stage->capture_lead += player->team == TEAM_RED ? 1 : -1;
    }
}

static void step_carried(const CommitContext *commit, StageId stage, int32_t index,
                         const Requests *requests) {
    State *state = commit->state;
    const PlayerId carrier = state->flags[stage][index].carrier;
    Player *player = &state->players[carrier];
    const Vec position = state->tees[carrier].position;
    state->flags[stage][index].position = position;
    for (int32_t i = 0; i < commit->map->flags.count; i++) {
        const Flag *own = &state->flags[stage][i];
        if (commit->map->flags.items[i].team == player->team && own->state == FLAG_HOME &&
            (touches(commit, position, own->position) ||
             skips(commit, requests->tees[carrier].move, own->position))) {
            score_capture(commit, &state->stages[stage], player);
            return_to_base(commit, stage, index);
            emit_flag_event(commit, stage, EVENT_FLAG_CAPTURED, carrier, index);
            return;
        }
    }
}

// The nearest tee that touches the flag and can take or return it.
static PlayerId find_toucher(const CommitContext *commit, StageId stage, int32_t index,
                             const Requests *requests, const TeeGrid *old) {
    const State *state = commit->state;
    const Flag *flag = &state->flags[stage][index];
    IdList near;
    tee_grid_query(
        old, stage,
        moves_search_box(flag->position, commit->rules->flag_radius, requests->longest_move),
        &near);
    NearestTee nearest = NO_NEAREST_TEE;
    FOR_EACH_ID (id, near) {
        const bool own = state->players[id].team == commit->map->flags.items[index].team;
        const bool can_use =
            own ? flag->state == FLAG_DROPPED : flag_carried_by(state, commit->map, id) == NO_FLAG;
        const Vec position = old->state->tees[id].position;
        if (can_use && state_is_solid(state, id) &&
            (touches(commit, position, flag->position) ||
             skips(commit, requests->tees[id].move, flag->position))) {
            nearest_tee_update(&nearest, state, id, vec_sub(position, flag->position));
        }
    }
    return nearest.id;
}

static void touch(const CommitContext *commit, StageId stage, int32_t index, PlayerId id) {
    State *state = commit->state;
    Flag *flag = &state->flags[stage][index];
    Player *player = &state->players[id];
    const int32_t points =
        stage_keeps_score(&state->stages[stage]) ? commit->rules->flag_points : 0;
    player->score += points;
    if (player->team == commit->map->flags.items[index].team) {
        return_to_base(commit, stage, index);
        emit_flag_event(commit, stage, EVENT_FLAG_RETURNED, id, index);
        return;
    }
    if (flag->state == FLAG_HOME) {
        state->stages[stage].team_scores[player->team] += points;
    }
    *flag = (Flag){.state = FLAG_CARRIED, .carrier = id, .position = state->tees[id].position};
    emit_flag_event(commit, stage, EVENT_FLAG_TAKEN, id, index);
}

static bool is_lost(const CommitContext *commit, const Flag *old, const Flag *flag) {
    return flag->wait == 0 || terrain_kills(commit->map, commit->rules, flag->position) ||
           (old->state == FLAG_DROPPED &&
            terrain_kills_along(commit->map, (StepMove){old->position, flag->position}));
}

void flags_commit(const CommitContext *commit, StageId stage, const Requests *requests,
                  const TeeGrid *old) {
    const Stage *match = &commit->state->stages[stage];
    if (phase_halts_play(match->phase) || stage_is_suspended(match)) {
        return;
    }
    for (int32_t i = 0; i < commit->map->flags.count; i++) {
        const Flag *flag = &commit->state->flags[stage][i];
        if (flag->state == FLAG_CARRIED) {
            step_carried(commit, stage, i, requests);
        } else if (flag->state == FLAG_DROPPED &&
                   is_lost(commit, &old->state->flags[stage][i], flag)) {
            return_to_base(commit, stage, i);
            emit_flag_event(commit, stage, EVENT_FLAG_RETURNED, NOBODY, i);
        } else {
            const PlayerId toucher = find_toucher(commit, stage, i, requests, old);
            if (toucher != NOBODY) {
                touch(commit, stage, i, toucher);
            }
        }
    }
}
