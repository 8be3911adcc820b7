// Tee against tee.
#include "sim/step.h"

#include "sim/terrain.h"

enum { COLLISION_PASSES = 4 }; // stopping one pair can put it in the way of a third tee

static bool can_collide(const State *state, PlayerId a, PlayerId b) {
    return a != b && state_can_touch(state, a, b) && !state->tees[a].spawn_overlap &&
           !state->tees[b].spawn_overlap;
}

static bool overlaps_any(const Turn *turn) {
    const Vec at = turn->tee->position;
    const Fixed range = turn->rules->contact_range;
    IdList near;
    neighbours_in(turn->step->neighbours, turn->player->stage, box_around(at, at, range), &near);
    bool overlaps = false;
    FOR_EACH_ID (other, near) {
        overlaps |= other != turn->id &&
                    vec_shorter_than(vec_sub(turn->step->old->tees[other].position, at), range);
    }
    return overlaps;
}

static inline void find_others(const Turn *turn, Vec travel, Fixed range, IdList *others) {
    const Vec from = turn->tee->position;
    neighbours_in(turn->step->neighbours, turn->player->stage,
                  box_around(from, vec_add(from, travel), range), others);
    int32_t kept = 0;
    FOR_EACH_ID (other, *others) {
        if (can_collide(turn->step->old, turn->id, other)) {
            others->ids[kept++] = (uint8_t)other;
        }
    }
    others->count = kept;
}

// Two tees on the very same spot part sideways, in directions drawn by lot.
static Vec way_out(const Turn *turn, PlayerId other, Vec offset) {
    if (!vec_equal(offset, (Vec){0, 0})) {
        return vec_with_length(offset, RATIO_ONE);
    }
    const State *old = turn->step->old;
    const bool right = state_lot(old, LOT_APART, turn->id) < state_lot(old, LOT_APART, other);
    return (Vec){right ? RATIO_ONE : -RATIO_ONE, 0};
}

void contact_push(const Turn *turn) {
    const Rules *rules = turn->rules;
    Tee *tee = turn->tee;
    tee->spawn_overlap = tee->spawn_overlap && overlaps_any(turn);
    IdList others;
    find_others(turn, (Vec){0, 0}, rules->contact_range, &others);
    Vec push = {0, 0};
    Ratio kept = RATIO_ONE;
    FOR_EACH_ID (other, others) {
        const Vec offset = vec_sub(tee->position, turn->step->old->tees[other].position);
        if (!vec_shorter_than(offset, rules->contact_range)) {
            continue;
        }
        // The push is full against a tee that heads inward, and nil for one already leaving.
        const Vec out = way_out(turn, other, offset);
        const Vec heading = vec_with_length(tee->velocity, RATIO_ONE);
        const Ratio weight = (RATIO_ONE - (Ratio)(vec_dot(heading, out) / RATIO_ONE)) / 2;
        const Fixed depth = MAX(rules->contact_rest - vec_length(offset), 0);
        const Fixed strength = fixed_scale(fixed_scale(depth, rules->contact_stiffness), weight);
        force_add(&push, vec_share(out, strength, RATIO_ONE));
        kept = fixed_scale(kept, rules->contact_friction);
    }
    tee->velocity = vec_share(vec_add(tee->velocity, push), kept, RATIO_ONE);
}

// How much of a move of `length` can be made before it comes within `block` of `offset`.
static Fixed room_before(Vec travel, Fixed length, Vec offset, Fixed block) {
    if (vec_shorter_than(offset, block)) {
        const Vec after = vec_sub(offset, travel);
        return vec_dot(after, after) > vec_dot(offset, offset) ? length : 0;
    }
    const int64_t along = vec_dot(offset, travel) / length;
    const int64_t inside = (int64_t)block * block - (vec_dot(offset, offset) - along * along);
    if (along <= 0 || inside <= 0) {
        return length;
    }
    return (Fixed)CLAMP(along - fixed_root(inside) - 1, 0, length);
}

Vec contact_limit(const Turn *turn, Vec travel) {
    IdList others;
    find_others(turn, travel, turn->rules->contact_block, &others);
    const Fixed length = others.count > 0 ? vec_length(travel) : 0;
    if (length == 0) {
        return travel;
    }
    Fixed room = length;
    FOR_EACH_ID (other, others) {
        const Vec offset = vec_sub(turn->step->old->tees[other].position, turn->tee->position);
        const Fixed before = room_before(travel, length, offset, turn->rules->contact_block);
        room = MIN(room, before);
    }
    return vec_share(travel, room, length);
}

// The share of their moves that two tees must give up. contact_limit keeps each from where the
// other was, which is enough unless both move fast. So this looks at their relative motion.
static Ratio share_lost(StepMove a, StepMove b, Fixed block) {
    const Vec offset = vec_sub(b.from, a.from);
    const Vec closing = vec_sub(move_travel(a), move_travel(b));
    const Fixed overlap = MAX(block - UNIT, 0); // contact_limit rounds, and may end a little inside
    if (vec_shorter_than(offset, overlap)) {
        const bool swap_sides = vec_dot(offset, vec_sub(b.to, a.to)) <= 0;
        return swap_sides && !vec_equal(offset, (Vec){0, 0}) ? RATIO_ONE : 0;
    }
    const Fixed length = vec_shorter_than(closing, block) ? 0 : vec_length(closing);
    if (length == 0 || room_before(closing, length, offset, overlap) == length) {
        return 0;
    }
    const Fixed room =
        vec_shorter_than(offset, block) ? 0 : room_before(closing, length, offset, block);
    return RATIO_ONE - int_share(RATIO_ONE, room, length);
}

// The faster tee of a pair finds it. Returns whether there is any.
static bool find_collisions(const Step *step, Ratio lost[MAX_PLAYERS]) {
    const TeeRequests *tees = step->requests->tees;
    const Fixed block = step->rules->contact_block;
    bool found = false;
    FOR_EACH_ID (id, step->neighbours->solid) {
        const StepMove move = tees[id].move;
        if (tees[id].dashes || vec_shorter_than(move_travel(move), block / 2)) {
            continue;
        }
        IdList near;
        neighbours_in(step->neighbours, step->old->players[id].stage,
                      box_around(move.from, move.to, block + vec_length_bound(move_travel(move))),
                      &near);
        FOR_EACH_ID (other, near) {
            const Ratio share = can_collide(step->old, id, other) && !tees[other].dashes
                                    ? share_lost(move, tees[other].move, block)
                                    : 0;
            lost[id] = MAX(lost[id], share);
            lost[other] = MAX(lost[other], share);
            found |= share > 0;
        }
    }
    return found;
}

// Each pass reads all moves before it changes any, so the order of the tees cannot matter.
void contact_collide(const Step *step, State *next) {
    const bool any_is_fast = step->requests->longest_move >= step->rules->contact_block / 2;
    for (int32_t pass = 0; pass < COLLISION_PASSES && any_is_fast; pass++) {
        Ratio lost[MAX_PLAYERS] = {0};
        if (!find_collisions(step, lost)) {
            return;
        }
        FOR_EACH_ID (id, step->neighbours->solid) {
            StepMove *move = &step->requests->tees[id].move;
            if (lost[id] > 0) {
                const Vec travel = vec_share(move_travel(*move), RATIO_ONE - lost[id], RATIO_ONE);
                move->to = terrain_slide(step->map, TEE_SHAPE, move->from, travel).end;
                next->tees[id].position = move->to;
            }
        }
    }
}
