// What a race map's marks and freeze tiles do to a tee that meets them.
#include "sim/step.h"

#include "base/hash.h"
#include "sim/race.h"
#include "sim/walk.h"

static MarkSpan marks_at(const Map *map, Vec point) {
    return map_marks(map, point.x >> TILE_SHIFT, point.y >> TILE_SHIFT);
}

void course_speed_up(const Turn *turn) {
    Tee *tee = turn->tee;
    const Mark *mark = span_find(marks_at(turn->step->map, tee->position), MARK_SPEEDUP);
    if (mark == NULL) {
        return;
    }
    const Angle angle = angle_wrap(int_share(mark->degrees, TURN, 360));
    Fixed gain = int_share(mark->accel, UNIT, STEPS_PER_SECOND * STEPS_PER_SECOND);
    if (mark->limit > 0) {
        const int64_t along = vec_dot(tee->velocity, vec_toward(angle, RATIO_ONE)) / RATIO_ONE;
        gain = (Fixed)CLAMP(int_share(mark->limit, UNIT, STEPS_PER_SECOND) - along, 0, gain);
    }
    tee->velocity = vec_add(tee->velocity, vec_toward(angle, gain));
}

// The lot leaves out the seed, which clients are not told, so that they predict the same exit.
static bool find_exit(const Turn *turn, MarkKind kind, int32_t number, Vec *where) {
    const Map *map = turn->step->map;
    bool found = false;
    uint64_t best = 0;
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *exit = &map->marks.exits.items[i];
        if (exit->kind != kind || exit->number != number || tile_is_wall(map->tiles[exit->cell])) {
            continue;
        }
        const uint64_t lot =
            hash_add(turn->step->old->step, (uint64_t)i * MAX_PLAYERS + (uint64_t)turn->id);
        if (!found || lot > best) {
            *where = terrain_centre(map, exit->cell);
            best = lot;
            found = true;
        }
    }
    return found;
}

// The exit of the tee's checkpoint, or of the next lower one that has any, or else the spawn.
static Vec recall_point(const Turn *turn) {
    const Map *map = turn->step->map;
    int32_t number = 0;
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        const Mark *exit = &map->marks.exits.items[i];
        if (exit->kind == MARK_CHECKPOINT_EXIT && exit->number <= turn->tee->checkpoint) {
            number = MAX(number, exit->number);
        }
    }
    const Spot *spawn = &map->spawns.items[0];
    Vec where = terrain_centre(map, map_cell(map, spawn->x / TILE_SIZE, spawn->y / TILE_SIZE));
    find_exit(turn, MARK_CHECKPOINT_EXIT, number, &where);
    return where;
}

// Returns whether it led anywhere.
static bool teleport(const Turn *turn, const Mark *mark) {
    Tee *tee = turn->tee;
    if (mark_recalls(mark)) {
        tee->position = recall_point(turn);
    } else if (!find_exit(turn, MARK_EXIT, mark->number, &tee->position)) {
        return false;
    }
    const bool still = mark->kind == MARK_STILL_TELEPORT || mark->kind == MARK_STILL_RECALL;
    tee->velocity = still ? (Vec){0, 0} : tee->velocity;
    tee->life++;
    tee->hook.state = HOOK_IDLE;
    tee->hook.age = 0;
    turn->step->requests->tees[turn->id].tows_hooks = !still;
    turn_announce(turn, (Event){.kind = EVENT_TELEPORT});
    return true;
}

// A wide line or switch is filed once.
static void file_crossing(const Turn *turn, const Mark *mark, int32_t ns) {
    TeeRequests *requests = &turn->step->requests->tees[turn->id];
    const Mark *last = requests->crossing_count > 0
                           ? requests->crossings[requests->crossing_count - 1].mark
                           : NULL;
    const bool repeats = last != NULL && last->kind == mark->kind && last->number == mark->number;
    if (!repeats && requests->crossing_count < MAX_CROSSINGS) {
        requests->crossings[requests->crossing_count++] = (Crossing){mark, ns};
    }
}

static void heed(const Turn *turn, const Mark *mark, int32_t ns) {
    Tee *tee = turn->tee;
    const bool on = switch_is_on(turn->step->old, turn->player->stage, mark->number);
    switch (mark->kind) {
    case MARK_SWITCHED_FREEZE:
        if (on) {
            tee_freeze(turn->rules, tee,
                       mark->seconds > 0 ? mark->seconds * STEPS_PER_SECOND
                                         : turn->rules->freeze_time);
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
        file_crossing(turn, mark, ns);
        break;
    default:
        break;
    }
}

// Returns whether the tee has been teleported. `start` is the start mark of the cell before.
static bool visit(const Turn *turn, int32_t column, int32_t row, int32_t ns, const Mark **start) {
    const MarkSpan marks = map_marks(turn->step->map, column, row);
    const Mark *left_behind = *start;
    *start = span_find(marks, MARK_START);
    if (left_behind != NULL && *start == NULL) {
        file_crossing(turn, left_behind, ns);
    }
    if (map_tile(turn->step->map, column, row) == TILE_FREEZE) {
        tee_freeze(turn->rules, turn->tee, turn->rules->freeze_time);
    }
    const Mark *portal = NULL;
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        heed(turn, mark, ns);
        portal = mark_teleports(mark) ? mark : portal;
    }
    if (portal == NULL || !teleport(turn, portal)) {
        return false;
    }
    if (*start != NULL) {
        file_crossing(turn, *start, ns);
    }
    return true;
}

void course_follow(const Turn *turn, Vec from) {
    Tee *tee = turn->tee;
    tee->lap.clock = tee->lap.clock > 0 ? count_up(tee->lap.clock) : 0;
    const Mark *start = NULL;
    Walk walk = walk_begin(from, tee->position);
    bool gone = visit(turn, walk.x.cell, walk.y.cell, 0, &start);
    for (Border border; !gone && walk_peek(&walk, &border); walk_cross(&walk, border)) {
        gone = visit(turn, border.column, border.row, (int32_t)walk_share(&walk, border, STEP_NS),
                     &start);
    }
    if (tee->deep_frozen) {
        tee_freeze(turn->rules, tee, turn->rules->freeze_time);
    }
}
