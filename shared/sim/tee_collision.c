#include "shared/sim/tee_collision.h"

#include "shared/sim/abilities.h"
#include "shared/sim/terrain.h"

enum { COLLISION_PASSES = 4 }; // stopping one pair can put it in the way of a third tee

static bool passes_through_tees(const Tee *tee) {
    return tee->spawn_overlap || tee->solo ||
           tee_has_ability(tee, ABILITY_NO_COLLISION | ABILITY_TUNED_NO_COLLISION);
}

static bool can_collide(const State *state, PlayerId a, PlayerId b) {
    return a != b && !passes_through_tees(&state->tees[a]) && !passes_through_tees(&state->tees[b]);
}

static bool overlaps_any(const TeeStep *context) {
    const Vec at = context->tee->position;
    const Fixed range = context->rules->contact_range;
    IdList near;
    tee_grid_query(context->step->grid, context->player->stage, box_around(at, at, range), &near);
    FOR_EACH_ID (other, near) {
        if (other != context->id &&
            vec_shorter_than(vec_sub(context->step->old->tees[other].position, at), range)) {
            return true;
        }
    }
    return false;
}

static inline void find_others(const TeeStep *context, Vec travel, Fixed range, IdList *others) {
    // A crowded race starts with every tee on one point, where each query would list them all.
    if (context->step->grid->solid.count == 0 ||
        passes_through_tees(&context->step->old->tees[context->id])) {
        others->count = 0;
        return;
    }
    const Vec from = context->tee->position;
    tee_grid_query(context->step->grid, context->player->stage,
                   box_around(from, vec_add(from, travel), range), others);
    int32_t kept = 0;
    FOR_EACH_ID (other, *others) {
        if (other != context->id && !passes_through_tees(&context->step->old->tees[other])) {
            others->ids[kept++] = (CompactId)other;
        }
    }
    others->count = kept;
}

// Two tees at the same position separate sideways, in directions chosen by a tie-break.
static Vec push_direction(const TeeStep *context, PlayerId other, Vec offset) {
    if (!vec_equal(offset, (Vec){0, 0})) {
        return vec_with_length(offset, RATIO_ONE);
    }
    const State *old = context->step->old;
    const bool right = state_tie_break(old, TIE_BREAK_SEPARATION, context->id) <
                       state_tie_break(old, TIE_BREAK_SEPARATION, other);
    return (Vec){right ? RATIO_ONE : -RATIO_ONE, 0};
}

void tee_collision_push(const TeeStep *context) {
    const Rules *rules = context->rules;
    Tee *tee = context->tee;
    tee->spawn_overlap = tee->spawn_overlap && overlaps_any(context);
    IdList others;
    find_others(context, (Vec){0, 0}, rules->contact_range, &others);
    if (others.count == 0) {
        return;
    }
    Vec push = {0, 0};
    Ratio kept = RATIO_ONE;
    FOR_EACH_ID (other, others) {
        const Vec offset = vec_sub(tee->position, context->step->old->tees[other].position);
        if (!vec_shorter_than(offset, rules->contact_range)) {
            continue;
        }
        // The push is full for a tee that moves inward, and zero for one that is leaving.
        const Vec out = push_direction(context, other, offset);
        const Vec heading = vec_with_length(tee->velocity, RATIO_ONE);
        const Ratio weight = (RATIO_ONE - (Ratio)(vec_dot(heading, out) / RATIO_ONE)) / 2;
        const Fixed depth = MAX(rules->contact_rest - vec_length(offset), 0);
        const Fixed strength = fixed_scale(fixed_scale(depth, rules->contact_stiffness), weight);
        impulse_add(&push, vec_mul_div(out, strength, RATIO_ONE));
        kept = fixed_scale(kept, rules->contact_friction);
    }
    tee->velocity = vec_mul_div(vec_add(tee->velocity, push), kept, RATIO_ONE);
}

// How much of a move of `length` can be made before it comes within `block` of `offset`.
static Fixed free_distance(Vec travel, Fixed length, Vec offset, Fixed block) {
    if (vec_shorter_than(offset, block)) {
        const Vec after = vec_sub(offset, travel);
        return vec_dot(after, after) > vec_dot(offset, offset) ? length : 0;
    }
    const int64_t along = vec_dot(offset, travel) / length;
    const int64_t inside = (int64_t)block * block - (vec_dot(offset, offset) - along * along);
    if (along <= 0 || inside <= 0) {
        return length;
    }
    return (Fixed)CLAMP(along - fixed_sqrt(inside) - 1, 0, length);
}

Vec tee_collision_limit(const TeeStep *context, Vec travel) {
    if (vec_equal(travel, (Vec){0, 0})) {
        return travel;
    }
    IdList others;
    find_others(context, travel, context->rules->contact_block, &others);
    const Fixed length = others.count > 0 ? vec_length(travel) : 0;
    if (length == 0) {
        return travel;
    }
    Fixed room = length;
    FOR_EACH_ID (other, others) {
        const Vec offset =
            vec_sub(context->step->old->tees[other].position, context->tee->position);
        const Fixed before = free_distance(travel, length, offset, context->rules->contact_block);
        room = MIN(room, before);
    }
    return vec_mul_div(travel, room, length);
}

// The fraction of their moves that two tees must give up. tee_collision_limit keeps each from where
// the other was, which is enough unless both move fast. So this tests their relative motion.
static Ratio fraction_lost(StepMove a, StepMove b, Fixed block) {
    const Vec offset = vec_sub(b.from, a.from);
    const Vec closing = vec_sub(move_delta(a), move_delta(b));
    const Fixed overlap =
        MAX(block - UNIT, 0); // tee_collision_limit rounds, and may end a little inside
    if (vec_shorter_than(offset, overlap)) {
        const bool swap_sides = vec_dot(offset, vec_sub(b.to, a.to)) <= 0;
        return swap_sides && !vec_equal(offset, (Vec){0, 0}) ? RATIO_ONE : 0;
    }
    const Fixed length = vec_shorter_than(closing, block) ? 0 : vec_length(closing);
    if (length == 0 || free_distance(closing, length, offset, overlap) == length) {
        return 0;
    }
    const Fixed room =
        vec_shorter_than(offset, block) ? 0 : free_distance(closing, length, offset, block);
    return RATIO_ONE - int_mul_div(RATIO_ONE, room, length);
}

// The faster tee of a pair finds it. Returns whether there is any.
static bool find_collisions(const StepContext *step, Ratio lost[MAX_PLAYERS]) {
    const TeeRequests *tees = step->requests->tees;
    const Fixed block = step->rules->contact_block;
    bool found = false;
    FOR_EACH_ID (id, step->grid->solid) {
        const StepMove move = tees[id].move;
        if (tees[id].dashes || vec_shorter_than(move_delta(move), block / 2)) {
            continue;
        }
        IdList near;
        tee_grid_query(step->grid, step->old->players[id].stage,
                       box_around(move.from, move.to, block + vec_length_bound(move_delta(move))),
                       &near);
        FOR_EACH_ID (other, near) {
            const Ratio fraction = can_collide(step->old, id, other) && !tees[other].dashes
                                       ? fraction_lost(move, tees[other].move, block)
                                       : 0;
            lost[id] = MAX(lost[id], fraction);
            lost[other] = MAX(lost[other], fraction);
            found |= fraction > 0;
        }
    }
    return found;
}

// Each pass reads all moves before it changes any, so the order of the tees cannot matter.
void tee_collision_resolve(const StepContext *step, State *next) {
    const bool any_is_fast = step->requests->longest_move >= step->rules->contact_block / 2;
    for (int32_t pass = 0; pass < COLLISION_PASSES && any_is_fast; pass++) {
        Ratio lost[MAX_PLAYERS] = {0};
        if (!find_collisions(step, lost)) {
            return;
        }
        FOR_EACH_ID (id, step->grid->solid) {
            StepMove *move = &step->requests->tees[id].move;
            if (lost[id] > 0) {
                const Vec travel = vec_mul_div(move_delta(*move), RATIO_ONE - lost[id], RATIO_ONE);
                move->to = terrain_slide(step->map, TEE_SHAPE, move->from, travel).end;
                next->tees[id].position = move->to;
            }
        }
    }
}
