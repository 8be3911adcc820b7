#include "shared/sim/stopper.h"

#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"

// A stopper or door that has closed round a tee lets it out, unless it stops one way only.
static bool stops(const TeeStep *context, int32_t column, int32_t row, uint8_t way, bool is_inside,
                  bool as_ground) {
    const MarkSpan marks = map_marks(context->step->map, column, row);
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        const bool shut = mark->kind == MARK_DOOR &&
                          switch_is_on(context->step->old, context->player->stage, mark->number);
        const uint8_t ways = shut ? ALL_WAYS : mark->kind == MARK_STOPPER ? mark->ways : 0;
        if ((is_inside ? ways == way : (ways & way) != 0) && !(as_ground && mark->not_ground)) {
            return true;
        }
    }
    return false;
}

// How far the tee gets along one axis, in the column or row of its centre.
static Fixed free_distance(const TeeStep *context, Vec centre, Fixed travel, bool sideways,
                           bool as_ground) {
    const bool forward = travel > 0;
    const uint8_t way = sideways ? (forward ? WAY_RIGHT : WAY_LEFT) : (forward ? WAY_DOWN : WAY_UP);
    const Fixed from = sideways ? centre.x : centre.y;
    const int32_t lane = (sideways ? centre.y : centre.x) >> TILE_SHIFT;
    const Fixed front = from + (forward ? TEE_SHAPE.after - 1 : -TEE_SHAPE.before);
    const int32_t first = from >> TILE_SHIFT;
    const int32_t count = int_abs(((front + travel) >> TILE_SHIFT) - first);
    for (int32_t i = 0; i <= count; i++) {
        const int32_t cell = first + (forward ? i : -i);
        if (stops(context, sideways ? cell : lane, sideways ? lane : cell, way, i == 0,
                  as_ground)) {
            return forward ? MAX(cell * TILE - 1 - front, 0) : MIN((cell + 1) * TILE - front, 0);
        }
    }
    return travel;
}

static bool map_has_stoppers(const TeeStep *context) {
    const Marks *marks = &context->step->map->marks;
    return (marks_have(marks, MARK_STOPPER) || marks_have(marks, MARK_DOOR)) &&
           mode_has_doors(stage_mode(&context->step->old->stages[context->player->stage]));
}

// A wall may cut either axis short afterwards, so the way down or up must be free in the column
// where the tee really arrives.
Vec stoppers_limit(const TeeStep *context, Vec travel) {
    Tee *tee = context->tee;
    if (context->race && tile_is_wall(terrain_at(context->step->map, tee->position))) {
        return tee->velocity = (Vec){0, 0}; // an exit has put it there
    }
    if (!map_has_stoppers(context)) {
        return travel;
    }
    const Fixed x = free_distance(context, tee->position, travel.x, true, false);
    const Vec slid =
        terrain_slide(context->step->map, TEE_SHAPE, tee->position, (Vec){x, travel.y}).end;
    const Fixed y = free_distance(context, (Vec){slid.x, tee->position.y}, travel.y, false, false);
    tee->velocity = (Vec){x == travel.x ? tee->velocity.x : 0, y == travel.y ? tee->velocity.y : 0};
    return (Vec){x, y};
}

Footing stoppers_footing(const TeeStep *context) {
    const Tee *tee = context->tee;
    const Fixed gap = context->rules->ground_gap;
    if (!map_has_stoppers(context) || tee->velocity.y < 0 ||
        free_distance(context, tee->position, gap, false, false) == gap) {
        return FOOTING_NONE;
    }
    return free_distance(context, tee->position, gap, false, true) < gap ? FOOTING_GROUND
                                                                         : FOOTING_HELD;
}
