#include "shared/replay/run/start_motion.h"

#include "shared/sim/machine_motion.h"
#include "shared/sim/terrain.h"
#include "shared/sim/velocity.h"

// Players who made no difference after the start are left out of a run, though they may have pushed
// or hit the runner just before it. So many are allowed for.
enum { OMITTED_PLAYERS = 2 };

Fixed start_longest_move(const Rules *rules) {
    return MAX(rules->top_speed + rules->travel_grain,
               rules->ninja_dash_length / rules->ninja_dash_time) +
           UNIT;
}

bool start_check_history(const RunStart *start, Error *error) {
    const PositionHistory *history = &start->history;
    for (int32_t age = 0; age < history->count; age++) {
        const uint32_t tick = start->step / STEPS_PER_TICK - (uint32_t)age;
        if (position_history_frame(history, age)->step != tick * STEPS_PER_TICK) {
            return FAIL(error, "\"history\" is not that of the last ticks");
        }
    }
    return true;
}

// Whether a life can have begun within a tick's travel of the point.
static bool is_near_entrance(const Map *map, const Rules *rules, Vec point) {
    const Box box = box_around(point, point, STEPS_PER_TICK * start_longest_move(rules) + TILE);
    bool near = marks_have(&map->marks, MARK_TELEPORT_GUN) || map->settings.pauseable != 0;
    for (int32_t i = 0; i < map->spawns.count; i++) {
        near |= box_contains(box, spot_position(&map->spawns.items[i]));
    }
    for (int32_t i = 0; i < map->marks.exits.count; i++) {
        near |= box_contains(box, terrain_cell_centre(map, map->marks.exits.items[i].cell));
    }
    for (int32_t i = 0; map->portals.count > 0 && i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        near |=
            mark->kind == MARK_PORTAL && box_contains(box, terrain_cell_centre(map, mark->cell));
    }
    return near;
}

// What the history shows of one tee.
typedef struct {
    Fixed fastest;     // its longest move per step
    int32_t unseen;    // steps since the last tick whose move is known
    bool is_same_life; // its present life is in the newest frame
} PastMotion;

static bool follow_history(const RunStart *start, const RecordedPlayer *recorded, const Map *map,
                           const Rules *rules, PastMotion *past) {
    const PositionHistory *history = &start->history;
    const PlayerId id = recorded->id;
    const PositionFrame *before = NULL;
    *past = (PastMotion){.unseen = (int32_t)(start->step % STEPS_PER_TICK)};
    for (int32_t age = history->count - 1; age >= 0; age--) {
        const PositionFrame *frame = position_history_frame(history, age);
        const bool seen = id_set_has(&frame->present, id);
        past->unseen += STEPS_PER_TICK;
        if (seen && before != NULL && position_frame_has(before, id, frame->lives[id])) {
            const Vec moved = vec_sub(frame->positions[id], before->positions[id]);
            past->fastest = MAX(past->fastest, vec_length(moved) / STEPS_PER_TICK);
            past->unseen = (int32_t)(start->step - frame->step);
        } else if (seen && age < POSITION_HISTORY_TICKS - 1 &&
                   !is_near_entrance(map, rules, frame->positions[id])) {
            return false;
        }
        before = frame;
    }
    past->is_same_life = before != NULL && position_frame_has(before, id, recorded->tee.life);
    if (start->step % STEPS_PER_TICK == 0) {
        return past->is_same_life &&
               vec_equal(before->positions[id], vec_quantise(recorded->tee.position));
    }
    return past->is_same_life || is_near_entrance(map, rules, recorded->tee.position);
}

static Fixed speedup_near(const Map *map, Vec point, Fixed distance) {
    const Box box = box_around(point, point, distance + TILE);
    int32_t accel = 0;
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if ((mark->kind == MARK_SPEEDUP || mark->kind == MARK_SPRING) &&
            box_contains(box, terrain_cell_centre(map, mark->cell))) {
            const int32_t at_once = mark->style == SPEEDUP_SET ? mark->limit : mark->speed;
            accel = MAX(accel, MAX(mark->accel, at_once * STEPS_PER_SECOND));
        }
    }
    return accel_per_step(accel);
}

// Whether the map has something that can have given any speed there.
static bool has_unbounded_push(const Map *map, Box box) {
    bool pushes =
        marks_have(&map->marks, MARK_TURRET) || marks_have(&map->marks, MARK_TELEPORT_GUN);
    for (int32_t zone = 0; zone < map->settings.zones.count; zone++) {
        pushes |= map->settings.zones.items[zone].tuned != 0;
    }
    FOR_EACH_MACHINE_NEAR (machine, map, box) {
        pushes |= machine->mark.kind == MARK_DRAGGER || machine->mark.explodes;
    }
    return pushes;
}

static int32_t count_near(const RunStart *start, const RecordedPlayer *recorded, Fixed distance) {
    const Box box = box_around(recorded->tee.position, recorded->tee.position, distance);
    int32_t count = 0;
    for (int32_t i = 0; i < start->players.count; i++) {
        const RecordedPlayer *other = &start->players.items[i];
        count += other->id != recorded->id && box_contains(box, other->tee.position);
    }
    return count;
}

// The longest move along one axis. Steering, jumps and hooks reach a speed of their own at once.
// Anything faster must have shown in the history, or come from a cause that the start holds.
static int64_t move_limit(const RunStart *start, const RecordedPlayer *recorded, const Map *map,
                          const Rules *rules, const PastMotion *past) {
    const Tee *tee = &recorded->tee;
    const Fixed longest = start_longest_move(rules);
    const int32_t steps = MIN(past->unseen, POSITION_HISTORY_TICKS * STEPS_PER_TICK) + 1;
    const Box around =
        box_around(tee->position, tee->position, steps * longest + rules->blast_radius);
    if (tee->arms.ammo[WEAPON_NINJA] != 0 || has_unbounded_push(map, around)) {
        return longest;
    }
    const Fixed own = MAX(MAX(MAX(rules->ground_speed, rules->air_speed), rules->hook_pull_speed),
                          MAX(rules->jump_speed, rules->air_jump_speed));
    const int64_t accel = rules->gravity + speedup_near(map, tee->position, steps * longest) +
                          (marks_have(&map->marks, MARK_JETPACK) ? rules->jetpack_accel : 0);
    const int64_t swing = (int64_t)rules->hook_pull * (tee->hook.state == HOOK_ON_WALL ? 3 : 1);
    const int32_t others = count_near(start, recorded, rules->contact_range + 3 * longest);
    const int64_t push = fixed_scale(rules->contact_rest, rules->contact_stiffness);
    const int64_t knock =
        MAX(MAX(rules->hammer_knock + rules->hammer_lift, rules->blast_knock), rules->puller_knock);
    const bool was_hit = tee->alarm + steps >= rules->calm_time;
    // A teleporter hides the moves on both sides of it.
    const bool is_hidden =
        past->unseen >= STEPS_PER_TICK && map->marks.exits.count + map->portals.count > 0 &&
        past->fastest == 0 && start->history.count == POSITION_HISTORY_TICKS &&
        id_set_has(&position_history_frame(&start->history, POSITION_HISTORY_TICKS - 1)->present,
                   recorded->id);
    const int64_t limit = MAX(own, past->fastest + swing) + steps * accel + others * push +
                          (was_hit ? (others + OMITTED_PLAYERS) * knock : 0) + rules->travel_grain;
    return is_hidden ? longest : MIN(limit, longest);
}

static bool is_within(Vec move, int64_t limit) {
    return int_abs(move.x) <= limit && int_abs(move.y) <= limit;
}

bool start_check_motion(const RunStart *start, const RecordedPlayer *recorded, const Map *map,
                        const Rules *rules, Error *error) {
    const Tee *tee = &recorded->tee;
    if (map->settings.pauseable != 0 && vec_equal(tee->velocity, (Vec){0, 0})) {
        return true; // it may have been out of the world, and so out of the history
    }
    PastMotion past;
    const bool follows = follow_history(start, recorded, map, rules, &past) &&
                         past.fastest <= start_longest_move(rules);
    const int64_t limit = follows ? move_limit(start, recorded, map, rules, &past) : 0;
    const Vec seen = position_history_frame(&start->history, 0)->positions[recorded->id];
    if (!follows || (past.is_same_life && !is_within(vec_sub(tee->position, seen), limit))) {
        return FAIL(error, "its position does not follow from \"history\"");
    }
    return (vec_shorter_than(tee->velocity, start_longest_move(rules)) &&
            is_within(velocity_to_move(rules, tee->velocity), limit)) ||
           FAIL(error, "its velocity is more than it can have gained");
}
