#include "shared/sim/race_tiles.h"

#include "shared/sim/abilities.h"
#include "shared/sim/grid_traversal.h"
#include "shared/sim/race.h"
#include "shared/sim/speedup.h"
#include "shared/sim/teleport.h"

// A tee on its way through cells.
typedef struct {
    const TeeStep *context;
    MarkSpan before; // of the cell that it has just left; at first, of its own
    int32_t ns;      // into the step
    bool is_killed;
} Walk;

// A wide line or switch is recorded once.
static void record_crossing(const Walk *walk, const Mark *mark) {
    TeeRequests *requests = &walk->context->step->requests->tees[walk->context->id];
    const Mark *last = requests->crossing_count > 0
                           ? requests->crossings[requests->crossing_count - 1].mark
                           : NULL;
    const bool repeats = last != NULL && last->kind == mark->kind && last->number == mark->number;
    if (!repeats && requests->crossing_count < MAX_CROSSINGS) {
        requests->crossings[requests->crossing_count++] = (Crossing){mark, walk->ns};
    }
}

static void wall_jump(const TeeStep *context) {
    Tee *tee = context->tee;
    if (tee->velocity.y > 0 && context->step->requests->tees[context->id].met_wall &&
        !tee->wall_jump_spent) {
        tee->wall_jump_spent = true;
        tee_set_air_jumps_used(tee, tee_air_jumps_used(tee) - 1);
    }
}

// These act once for each entry, however wide they are.
static void apply_on_entry(const Walk *walk, MarkSpan marks) {
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        const bool changes_time = mark->kind == MARK_TIME_PENALTY || mark->kind == MARK_TIME_BONUS;
        if ((!changes_time && mark->kind != MARK_JUMP_REFILL) ||
            mark_span_find(walk->before, mark->kind) != NULL) {
            continue;
        }
        if (changes_time) {
            record_crossing(walk, mark);
        } else {
            tee_set_air_jumps_used(walk->context->tee, 0);
        }
    }
}

static void apply_mark(Walk *walk, const Mark *mark) {
    const TeeStep *context = walk->context;
    const TeamRule teams = (TeamRule)context->step->map->settings.teams;
    Tee *tee = context->tee;
    const bool on = switch_is_on(context->step->old, context->player->stage, mark->number);
    switch ((MarkKind)mark->kind) { // no default, so that the compiler asks for a new kind
    case MARK_START:                // the clock starts in apply_cell
        walk->is_killed |=
            teams == TEAMS_REQUIRED && race_team(context->step->old, context->id).count < 2;
        break;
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
        tee->solo = mark->kind == MARK_SOLO || teams == TEAMS_SOLO;
        break;
    case MARK_WAYPOINT: // see lap.c, for these three
    case MARK_FINISH:
    case MARK_TEAM_UNLOCK:
    case MARK_SWITCH_ON: // see switches.c
    case MARK_SWITCH_OFF:
        record_crossing(walk, mark);
        break;
    case MARK_WALL_JUMP:
        wall_jump(context);
        break;
    case MARK_LIVE_FREEZE:
    case MARK_LIVE_UNFREEZE:
    case MARK_JUMP_COUNT:
    case MARK_ENDLESS_JUMPS:
    case MARK_ENDLESS_JUMPS_END:
    case MARK_ENDLESS_HOOK:
    case MARK_ENDLESS_HOOK_END:
    case MARK_JETPACK:
    case MARK_JETPACK_END:
    case MARK_NO_HIT:
    case MARK_NO_HIT_END:
    case MARK_NO_COLLISION:
    case MARK_NO_COLLISION_END:
    case MARK_NO_HOOKING:
    case MARK_NO_HOOKING_END:
    case MARK_TELEPORT_GUN:
    case MARK_TELEPORT_GUN_END:
        if (on) {
            abilities_apply_mark(&tee->abilities, mark);
        }
        break;
    case MARK_JUMP_REFILL: // see apply_on_entry
    case MARK_TIME_PENALTY:
    case MARK_TIME_BONUS:
    case MARK_TELEPORT: // see teleport.c
    case MARK_STILL_TELEPORT:
    case MARK_EXIT:
    case MARK_RECALL:
    case MARK_STILL_RECALL:
    case MARK_CHECKPOINT_EXIT:
    case MARK_PORTAL:
    case MARK_TELEPORT_WALL:
    case MARK_SHOT_TELEPORT:
    case MARK_HOOK_TELEPORT:
    case MARK_SPEEDUP: // see speedup.c
    case MARK_SPRING:
    case MARK_STOPPER: // see stopper.c
    case MARK_DOOR:
    case MARK_HOOK_THROUGH: // see terrain.c
    case MARK_HOOK_BLOCKER:
    case MARK_LASER_BLOCKER:
    case MARK_TUNE_ZONE:      // see map_rules.c
    case MARK_MOVER:          // see machine_motion.c
    case MARK_WEAPON_REMOVER: // see machines.c
    case MARK_FREEZE_LASER:
    case MARK_FREEZE_BULLET:
    case MARK_DRAGGER:
    case MARK_TURRET: // see turret.c
    case MARK_KIND_COUNT:
        break;
    }
}

// Returns the cell's teleporter, if it has one.
static const Mark *apply_race_marks(Walk *walk, int32_t cell, MarkSpan marks) {
    const TeeStep *context = walk->context;
    const Mark *start = mark_span_find(marks, MARK_START);
    const Mark *start_before = mark_span_find(walk->before, MARK_START);
    if (start_before != NULL && start == NULL) {
        record_crossing(walk, start_before);
    }
    if (context->step->map->tiles[cell] == TILE_FREEZE) {
        tee_freeze(context->rules, context->tee, context->rules->freeze_time);
    }
    apply_on_entry(walk, marks);
    const Mark *teleporter = NULL;
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        apply_mark(walk, mark);
        teleporter = mark_is_teleporter(mark) ? mark : teleporter;
    }
    return teleporter;
}

// Returns whether the tee has been teleported.
static bool apply_cell(Walk *walk, int32_t column, int32_t row, MarkSpan marks) {
    const TeeStep *context = walk->context;
    const Map *map = context->step->map;
    const Mark *teleporter =
        context->race ? apply_race_marks(walk, map_cell(map, column, row), marks) : NULL;
    const Mark *spring = mark_span_find(marks, MARK_SPRING);
    if (spring != NULL) {
        spring_launch(context, spring, mark_span_find(walk->before, MARK_SPRING) == NULL);
    }
    const Mark *portal = mark_span_find(marks, MARK_PORTAL);
    const Mark *portal_before = portal != NULL ? mark_span_find(walk->before, MARK_PORTAL) : NULL;
    const bool enters_portal =
        portal != NULL && (portal_before == NULL || portal_before->number != portal->number);
    walk->before = marks;
    if (!(teleporter != NULL && teleport_tee(context, teleporter)) &&
        !(enters_portal && teleport_through_portal(context, column, row))) {
        return false;
    }
    if (context->race) {
        const Mark *start = mark_span_find(marks, MARK_START);
        if (start != NULL) {
            record_crossing(walk, start);
        }
        apply_on_entry(walk, terrain_marks_at(map, context->tee->position));
    }
    return true;
}

bool race_tiles_apply_along_move(const TeeStep *context, Vec from) {
    Tee *tee = context->tee;
    Walk walk = {context, .before = terrain_marks_at(context->step->map, from)};
    tee->portal_wait = count_down(tee->portal_wait);
    tee->last_portal = tee->portal_wait > 0 ? tee->last_portal : 0;
    GridTraversal traversal = grid_traversal_begin(from, tee->position);
    bool teleported = apply_cell(&walk, traversal.x.cell, traversal.y.cell, walk.before);
    for (CellBorder border; !teleported && grid_traversal_peek(&traversal, &border);
         grid_traversal_advance(&traversal, border)) {
        walk.ns = (int32_t)grid_traversal_progress(&traversal, border, STEP_NS);
        teleported = apply_cell(&walk, border.column, border.row,
                                map_marks(context->step->map, border.column, border.row));
    }
    if (context->race && tee->deep_frozen) {
        tee_freeze(context->rules, tee, context->rules->freeze_time);
    }
    return !walk.is_killed;
}
