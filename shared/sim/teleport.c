#include "shared/sim/teleport.h"

#include "shared/base/hash.h"
#include "shared/sim/abilities.h"
#include "shared/sim/grid_traversal.h"
#include "shared/sim/race.h"

enum { NO_EXIT = -1 };

// Picks a random exit. The hash leaves out the seed, which clients lack, so they predict the same
// one.
static int32_t find_exit(const StepContext *step, MarkKind kind, int32_t number,
                         PlayerId traveller) {
    const Marks *marks = &step->map->marks;
    int32_t found = NO_EXIT;
    uint64_t best = 0;
    for (int32_t i = 0; i < marks->exits.count; i++) {
        if (marks->exits.items[i].kind != kind || marks->exits.items[i].number != number) {
            continue;
        }
        const uint64_t rank = hash_add(state_game_step(step->old),
                                       (uint64_t)i * HASH_PLAYER_STRIDE + (uint64_t)traveller);
        if (found == NO_EXIT || rank > best) {
            found = i;
            best = rank;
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
    const int32_t exit = find_exit(context->step, MARK_CHECKPOINT_EXIT, number, context->id);
    return exit != NO_EXIT ? teleport_exit_position(map, exit)
                           : terrain_cell_centre(
                                 map, map_cell(map, spawn->x / TILE_SIZE, spawn->y / TILE_SIZE));
}

// The tee has been put in its new position.
static void arrive(const TeeStep *context, Vec velocity, bool keeps_hooks) {
    Tee *tee = context->tee;
    tee->velocity = velocity;
    tee->life++;
    hook_release(&tee->hook);
    context->step->requests->tees[context->id].keeps_hooks = keeps_hooks;
    tee_step_emit(context, (Event){.kind = EVENT_TELEPORT});
}

bool teleport_tee(const TeeStep *context, const Mark *mark) {
    Tee *tee = context->tee;
    if (mark_is_recall(mark)) {
        tee->position = recall_point(context);
    } else {
        const int32_t exit = find_exit(context->step, MARK_EXIT, mark->number, context->id);
        if (exit == NO_EXIT) {
            return false;
        }
        tee->position = teleport_exit_position(context->step->map, exit);
    }
    const bool still = mark->kind == MARK_STILL_TELEPORT || mark->kind == MARK_STILL_RECALL;
    arrive(context, still ? (Vec){0, 0} : tee->velocity, !still);
    return true;
}

static Passage passage_at(const StepContext *step, MarkKind kind, CellBorder cell, Vec entrance,
                          PlayerId traveller) {
    const Mark *mark = mark_span_find(map_marks(step->map, cell.column, cell.row), kind);
    const int32_t exit =
        mark != NULL ? find_exit(step, MARK_EXIT, mark->number, traveller) : NO_EXIT;
    return (Passage){exit != NO_EXIT, entrance, exit};
}

Passage teleport_find_passage(const StepContext *step, MarkKind kind, StepMove line,
                              PlayerId traveller) {
    if (!marks_have(&step->map->marks, kind)) {
        return (Passage){0};
    }
    GridTraversal traversal = grid_traversal_begin(line.from, line.to);
    const CellBorder first = {traversal.x.cell, traversal.y.cell, false};
    Passage passage = passage_at(step, kind, first, line.from, traveller);
    for (CellBorder border; !passage.found && grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        passage = passage_at(step, kind, border,
                             grid_traversal_point(&traversal, border, line.from), traveller);
    }
    return passage;
}

static bool is_from_teleport_gun(const StepContext *step, const Projectile *shot) {
    return !shot->orphan &&
           (step->old->tees[shot->shooter].abilities.teleport_guns >> shot->weapon & 1) != 0;
}

// Of several in one step, the shot with the highest number wins.
static void request_move(const StepContext *step, const Projectile *shot, Vec to,
                         bool keeps_speed) {
    TeleportRequest *request = &step->requests->tees[shot->shooter].teleport;
    if (!request->is_wanted || shot->shot > request->shot) {
        *request = (TeleportRequest){true, keeps_speed, shot->shot, to};
    }
}

// A tee fits in any open cell, so it need only be moved within the one that the point is in.
static Vec nearest_free_spot(const Map *map, Vec point) {
    const Vec corner = {(point.x >> TILE_SHIFT) * TILE, (point.y >> TILE_SHIFT) * TILE};
    const Vec inside = {
        CLAMP(point.x, corner.x + TEE_SHAPE.before, corner.x + TILE - TEE_SHAPE.after),
        CLAMP(point.y, corner.y + TEE_SHAPE.before, corner.y + TILE - TEE_SHAPE.after)};
    const Vec spots[] = {point, {inside.x, point.y}, {point.x, inside.y}};
    for (int32_t i = 0; i < COUNT_OF(spots); i++) {
        if (terrain_fits(map, TEE_SHAPE, spots[i])) {
            return spots[i];
        }
    }
    return inside;
}

bool teleport_through_portal(const TeeStep *context, int32_t column, int32_t row) {
    const Map *map = context->step->map;
    Tee *tee = context->tee;
    const int32_t entered = portal_at(&map->portals, column, row);
    if (entered == NO_PORTAL || (tee->portal_wait > 0 && tee->last_portal == entered)) {
        return false;
    }
    const Vec within_tile = {CLAMP(tee->position.x - column * TILE, 0, TILE - 1),
                             CLAMP(tee->position.y - row * TILE, 0, TILE - 1)};
    portal_map_tile(&map->portals, entered, &column, &row);
    tee->position = nearest_free_spot(map, vec_add((Vec){column * TILE, row * TILE}, within_tile));
    tee->last_portal = portal_partner(entered);
    tee->portal_wait = PORTAL_WAIT;
    // A wall behind the portal may have stopped the tee later in this move.
    arrive(context, context->step->requests->tees[context->id].velocity, false);
    return true;
}

void teleport_gun_hit_tee(const StepContext *step, const Projectile *shot, Vec position) {
    if (is_from_teleport_gun(step, shot)) {
        request_move(step, shot, nearest_free_spot(step->map, position), false);
    }
}

bool teleport_gun_hit_wall(const StepContext *step, const Projectile *shot, const RayHit *ray) {
    if (!is_from_teleport_gun(step, shot) || tile_is_wall(terrain_at(step->map, ray->end))) {
        return false;
    }
    const MarkSpan marks = marks_in_cell(&step->map->marks, ray->cell);
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        if (mark->kind == MARK_TELEPORT_WALL && (mark_weapons(mark) >> shot->weapon & 1) != 0) {
            request_move(step, shot, nearest_free_spot(step->map, ray->end), mark->keeps_speed);
            return true;
        }
    }
    return false;
}

void teleport_gun_commit(const CommitContext *commit, PlayerId id, TeleportRequest request) {
    Tee *tee = &commit->state->tees[id];
    if (state_is_solid(commit->state, id)) {
        tee->position = request.to;
        tee->velocity = request.keeps_speed ? tee->velocity : (Vec){0, 0};
        tee->life++;
        commit_emit(commit, commit->state->players[id].stage,
                    (Event){.kind = EVENT_TELEPORT, .tee = id});
    }
}
