#include "shared/sim/race_tiles.h"

#include "shared/base/hash.h"
#include "shared/sim/grid_traversal.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"

static MarkSpan marks_at(const Map *map, Vec point) {
    return map_marks(map, point.x >> TILE_SHIFT, point.y >> TILE_SHIFT);
}

void race_tiles_apply_speedup(const TeeStep *context) {
    Tee *tee = context->tee;
    const Mark *mark = mark_span_find(marks_at(context->step->map, tee->position), MARK_SPEEDUP);
    if (mark == NULL) {
        return;
    }
    const Angle angle = angle_wrap(int_mul_div(mark->degrees, TURN, 360));
    Fixed gain = int_mul_div(mark->accel, UNIT, STEPS_PER_SECOND * STEPS_PER_SECOND);
    if (mark->limit > 0) {
        const int64_t along = vec_dot(tee->velocity, vec_from_angle(angle, RATIO_ONE)) / RATIO_ONE;
        gain = (Fixed)CLAMP(int_mul_div(mark->limit, UNIT, STEPS_PER_SECOND) - along, 0, gain);
    }
    tee->velocity = vec_add(tee->velocity, vec_from_angle(angle, gain));
}

// Picks a random exit. The hash leaves out the seed, which clients lack, so they predict the same
// one.
static bool find_exit(const TeeStep *context, MarkKind kind, int32_t number, Vec *where) {
    const Map *map = context->step->map;
    bool found = false;
    uint64_t best = 0;
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *exit = &map->marks.exits.items[i];
        if (exit->kind != kind || exit->number != number || tile_is_wall(map->tiles[exit->cell])) {
            continue;
        }
        const uint64_t rank = hash_add(context->step->old->step,
                                       (uint64_t)i * HASH_PLAYER_STRIDE + (uint64_t)context->id);
        if (!found || rank > best) {
            *where = terrain_cell_centre(map, exit->cell);
            best = rank;
            found = true;
        }
    }
    return found;
}

// The exit of the tee's checkpoint, or of the next lower one that has any, or else the spawn.
static Vec recall_point(const TeeStep *context) {
    const Map *map = context->step->map;
    int32_t number = 0;
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *exit = &map->marks.exits.items[i];
        if (exit->kind == MARK_CHECKPOINT_EXIT && exit->number <= context->tee->checkpoint) {
            number = MAX(number, exit->number);
        }
    }
    const Spot *spawn = &map->spawns.items[0];
    Vec where = terrain_cell_centre(map, map_cell(map, spawn->x / TILE_SIZE, spawn->y / TILE_SIZE));
    find_exit(context, MARK_CHECKPOINT_EXIT, number, &where);
    return where;
}

// Returns whether it led anywhere.
static bool teleport(const TeeStep *context, const Mark *mark) {
    Tee *tee = context->tee;
    if (mark_is_recall(mark)) {
        tee->position = recall_point(context);
    } else if (!find_exit(context, MARK_EXIT, mark->number, &tee->position)) {
        return false;
    }
    const bool still = mark->kind == MARK_STILL_TELEPORT || mark->kind == MARK_STILL_RECALL;
    tee->velocity = still ? (Vec){0, 0} : tee->velocity;
    tee->life++;
    tee->hook.state = HOOK_IDLE;
    tee->hook.age = 0;
    context->step->requests->tees[context->id].keeps_hooks = !still;
    tee_step_emit(context, (Event){.kind = EVENT_TELEPORT});
    return true;
}

// A wide line or switch is recorded once.
static void record_crossing(const TeeStep *context, const Mark *mark, int32_t ns) {
    TeeRequests *requests = &context->step->requests->tees[context->id];
    const Mark *last = requests->crossing_count > 0
                           ? requests->crossings[requests->crossing_count - 1].mark
                           : NULL;
    const bool repeats = last != NULL && last->kind == mark->kind && last->number == mark->number;
    if (!repeats && requests->crossing_count < MAX_CROSSINGS) {
        requests->crossings[requests->crossing_count++] = (Crossing){mark, ns};
    }
}

static void apply_mark(const TeeStep *context, const Mark *mark, int32_t ns) {
    Tee *tee = context->tee;
    const bool on = switch_is_on(context->step->old, context->player->stage, mark->number);
    switch ((MarkKind)mark->kind) { // no default, so that the compiler asks for a new kind
    case MARK_SWITCHED_FREEZE:
        if (on) {
            tee_freeze(context->rules, tee,
                       mark->seconds > 0 ? mark->seconds * STEPS_PER_SECOND
                                         : context->rules->freeze_time);
        }
        break;
    case MARK_UNFREEZE:
        tee->frozen = tee->deep_frozen ? tee->frozen : 0;
        break;
    case MARK_DEEP_FREEZE:
    case MARK_DEEP_UNFREEZE:
        tee->deep_frozen = on ? mark->kind == MARK_DEEP_FREEZE : tee->deep_frozen;
        break;
    case MARK_CHECKPOINT:
        tee->checkpoint = mark->number;
        break;
    case MARK_SOLO:
    case MARK_SOLO_END:
        tee->solo = mark->kind == MARK_SOLO;
        break;
    case MARK_WAYPOINT:
    case MARK_FINISH:
    case MARK_SWITCH_ON:
    case MARK_SWITCH_OFF:
        record_crossing(context, mark, ns);
        break;
    case MARK_START:    // see apply_cell
    case MARK_TELEPORT: // see teleport, for these six
    case MARK_STILL_TELEPORT:
    case MARK_EXIT:
    case MARK_RECALL:
    case MARK_STILL_RECALL:
    case MARK_CHECKPOINT_EXIT:
    case MARK_SPEEDUP: // see race_tiles_apply_speedup
    case MARK_STOPPER: // see stopper.c, for these two
    case MARK_DOOR:
    case MARK_HOOK_THROUGH: // see terrain_raycast_hook
    case MARK_KIND_COUNT:
        break;
    }
}

// Returns whether the tee has been teleported. `start` is the start mark of the cell before.
static bool apply_cell(const TeeStep *context, int32_t column, int32_t row, int32_t ns,
                       const Mark **start) {
    const MarkSpan marks = map_marks(context->step->map, column, row);
    const Mark *left_behind = *start;
    *start = mark_span_find(marks, MARK_START);
    if (left_behind != NULL && *start == NULL) {
        record_crossing(context, left_behind, ns);
    }
    if (map_tile(context->step->map, column, row) == TILE_FREEZE) {
        tee_freeze(context->rules, context->tee, context->rules->freeze_time);
    }
    const Mark *teleporter = NULL;
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        apply_mark(context, mark, ns);
        teleporter = mark_is_teleporter(mark) ? mark : teleporter;
    }
    if (teleporter == NULL || !teleport(context, teleporter)) {
        return false;
    }
    if (*start != NULL) {
        record_crossing(context, *start, ns);
    }
    return true;
}

void race_tiles_apply_along_move(const TeeStep *context, Vec from) {
    Tee *tee = context->tee;
    tee->lap.clock = tee->lap.clock > 0 ? count_up(tee->lap.clock) : 0;
    const Mark *start = NULL;
    GridTraversal traversal = grid_traversal_begin(from, tee->position);
    bool teleported = apply_cell(context, traversal.x.cell, traversal.y.cell, 0, &start);
    for (CellBorder border; !teleported && grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        teleported =
            apply_cell(context, border.column, border.row,
                       (int32_t)grid_traversal_progress(&traversal, border, STEP_NS), &start);
    }
    if (tee->deep_frozen) {
        tee_freeze(context->rules, tee, context->rules->freeze_time);
    }
}
