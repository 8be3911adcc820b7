// Tee against tee.
#include "sim/step.h"

static void find_others(const Turn *turn, Vec travel, Fixed range, IdList *others) {
    const Vec from = turn->tee->position;
    neighbours_in(turn->step->neighbours, turn->player->stage,
                  box_around(from, vec_add(from, travel), range), others);
    int32_t kept = 0;
    FOR_EACH_ID (other, *others) {
        if (other != turn->id && state_can_touch(turn->step->old, turn->id, other)) {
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
