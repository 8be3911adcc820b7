#include "sim/flag.h"

#include "sim/mode.h"
#include "sim/movement.h"
#include "sim/terrain.h"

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
        speed_capped(rules, (Vec){old->velocity.x, old->velocity.y + rules->gravity});
    const Shape shape = {rules->flag_size / 2, rules->flag_size / 2};
    const Slide slide = terrain_slide(map, shape, old->position, velocity);
    next->position = slide.end;
    next->velocity = velocity;
    if (slide.stopped_y) {
        const bool settles = int_abs(velocity.y) <= 2 * rules->gravity;
        next->velocity.y = settles ? 0 : -fixed_scale(velocity.y, rules->flag_bounce);
    }
}

static void send_home(const Referee *referee, StageId stage, int32_t index) {
    referee->state->flags[stage][index] =
        (Flag){.carrier = NOBODY, .position = spot_position(&referee->map->flags.items[index])};
}

void flags_reset(const Referee *referee, StageId stage) {
    for (int32_t i = 0; i < referee->map->flags.count; i++) {
        send_home(referee, stage, i);
    }
}

static void announce(const Referee *referee, StageId stage, EventKind kind, PlayerId id,
                     int32_t index) {
    referee_announce(referee, stage, (Event){.kind = kind, .tee = id, .amount = index});
}

bool flag_drop(const Referee *referee, PlayerId carrier) {
    State *state = referee->state;
    const int32_t index = flag_carried_by(state, referee->map, carrier);
    if (index != NO_FLAG) {
        const StageId stage = state->players[carrier].stage;
        state->flags[stage][index] = (Flag){.state = FLAG_DROPPED,
                                            .carrier = NOBODY,
                                            .position = state->tees[carrier].position,
                                            .wait = referee->rules->flag_return};
        announce(referee, stage, EVENT_FLAG_DROPPED, carrier, index);
    }
    return index != NO_FLAG;
}

static bool touches(const Referee *referee, Vec tee, Vec flag) {
    return vec_shorter_than(vec_sub(tee, flag), referee->rules->flag_radius) &&
           terrain_is_clear(referee->map, tee, flag);
}

static bool skips(const Referee *referee, StepMove tee, Vec flag) {
    return move_skips(tee, flag, referee->rules->flag_radius) &&
           terrain_is_clear(referee->map, segment_nearest(tee.from, tee.to, flag), flag);
}

static void carry(const Referee *referee, StageId stage, int32_t index, const Requests *requests) {
    State *state = referee->state;
    const PlayerId carrier = state->flags[stage][index].carrier;
    Player *player = &state->players[carrier];
    const Vec position = state->tees[carrier].position;
    state->flags[stage][index].position = position;
    for (int32_t i = 0; i < referee->map->flags.count; i++) {
        const Flag *own = &state->flags[stage][i];
        if (referee->map->flags.items[i].team == player->team && own->state == FLAG_HOME &&
            (touches(referee, position, own->position) ||
             skips(referee, requests->tees[carrier].move, own->position))) {
            player->score += referee->rules->capture_points;
            state->stages[stage].team_scores[player->team] += referee->rules->capture_team_points;
            state->stages[stage].capture_lead += player->team == TEAM_RED ? 1 : -1;
            send_home(referee, stage, index);
            announce(referee, stage, EVENT_FLAG_CAPTURED, carrier, index);
            return;
        }
    }
}

// The nearest tee that touches the flag and has something to do with it.
static PlayerId find_toucher(const Referee *referee, StageId stage, int32_t index,
                             const Requests *requests, const Neighbours *old) {
    const State *state = referee->state;
    const Flag *flag = &state->flags[stage][index];
    IdList near;
    neighbours_in(
        old, stage,
        moves_search_box(flag->position, referee->rules->flag_radius, requests->longest_move),
        &near);
    Nearest nearest = NEAREST_NOBODY;
    FOR_EACH_ID (id, near) {
        const bool own = state->players[id].team == referee->map->flags.items[index].team;
        const bool has_cause =
            own ? flag->state == FLAG_DROPPED : flag_carried_by(state, referee->map, id) == NO_FLAG;
        const Vec position = old->state->tees[id].position;
        if (has_cause && state_is_solid(state, id) &&
            (touches(referee, position, flag->position) ||
             skips(referee, requests->tees[id].move, flag->position))) {
            nearest_offer(&nearest, state, id, vec_sub(position, flag->position));
        }
    }
    return nearest.id;
}

static void touch(const Referee *referee, StageId stage, int32_t index, PlayerId id) {
    State *state = referee->state;
    Flag *flag = &state->flags[stage][index];
    Player *player = &state->players[id];
    player->score += referee->rules->flag_points;
    if (player->team == referee->map->flags.items[index].team) {
        send_home(referee, stage, index);
        announce(referee, stage, EVENT_FLAG_RETURNED, id, index);
        return;
    }
    if (flag->state == FLAG_HOME) {
        state->stages[stage].team_scores[player->team] += referee->rules->flag_points;
    }
    *flag = (Flag){.state = FLAG_CARRIED, .carrier = id, .position = state->tees[id].position};
    announce(referee, stage, EVENT_FLAG_TAKEN, id, index);
}

static bool is_lost(const Referee *referee, const Flag *old, const Flag *flag) {
    return flag->wait == 0 || terrain_kills(referee->map, referee->rules, flag->position) ||
           (old->state == FLAG_DROPPED &&
            terrain_kills_on_way(referee->map, (StepMove){old->position, flag->position}));
}

void flags_settle(const Referee *referee, StageId stage, const Requests *requests,
                  const Neighbours *old) {
    const Stage *match = &referee->state->stages[stage];
    if (!stage_mode(match)->flags || phase_is_still(match->phase) || stage_is_suspended(match)) {
        return;
    }
    for (int32_t i = 0; i < referee->map->flags.count; i++) {
        const Flag *flag = &referee->state->flags[stage][i];
        if (flag->state == FLAG_CARRIED) {
            carry(referee, stage, i, requests);
        } else if (flag->state == FLAG_DROPPED &&
                   is_lost(referee, &old->state->flags[stage][i], flag)) {
            send_home(referee, stage, i);
            announce(referee, stage, EVENT_FLAG_RETURNED, NOBODY, i);
        } else {
            const PlayerId toucher = find_toucher(referee, stage, i, requests, old);
            if (toucher != NOBODY) {
                touch(referee, stage, i, toucher);
            }
        }
    }
}
