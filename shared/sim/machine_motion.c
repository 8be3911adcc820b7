#include "shared/sim/machine_motion.h"

#include "shared/sim/terrain.h"

static int64_t beat_at(uint32_t step) {
    return (int64_t)step * BEATS_PER_SECOND / STEPS_PER_SECOND;
}

bool step_starts_beat(uint32_t step, int32_t period) {
    return beat_at(step) % period == 0 && beat_at(step) != beat_at(step - 1);
}

const Machine *machine_next_near(const Map *map, const Machine *previous, Box box) {
    const Machine *all = map->machines.all.items;
    const Vec low = {box.low.x >> UNIT_SHIFT, box.low.y >> UNIT_SHIFT};
    const Vec high = {box.high.x >> UNIT_SHIFT, box.high.y >> UNIT_SHIFT};
    for (int32_t i = previous != NULL ? (int32_t)(previous - all) + 1 : 0;
         i < map->machines.all.count; i++) {
        if (all[i].left <= high.x && all[i].right >= low.x && all[i].top <= high.y &&
            all[i].bottom >= low.y) {
            return &all[i];
        }
    }
    return NULL;
}

static Vec path_position(const Map *map, const MoverPath *path, uint32_t step) {
    const int64_t moves = beat_at(step) / BEATS_PER_MOVE;
    const int32_t move =
        (int32_t)(moves < path->end ? moves
                                    : path->loop_start + (moves - path->loop_start) %
                                                             (path->end - path->loop_start));
    const PathLeg *leg = &map->machines.legs.items[path->first_leg + path->leg_count - 1];
    while (leg->first_move > move) {
        leg--;
    }
    return (Vec){(leg->x + (move - leg->first_move) * leg->stride_x) * UNIT,
                 (leg->y + (move - leg->first_move) * leg->stride_y) * UNIT};
}

Vec machine_position(const Map *map, const Machine *machine, uint32_t step) {
    return path_position(map, &machine->path, step);
}

Vec race_pickup_position(const Map *map, int32_t index, uint32_t step) {
    return index < map->machines.pickup_paths.count
               ? path_position(map, &map->machines.pickup_paths.items[index], step)
               : spot_position(&map->pickups.items[index]);
}

// It swings between nothing and its range. The last move each way may be short.
static int32_t laser_length(const Mark *laser, int64_t moves) {
    const int32_t stride = per_move(laser->speed);
    if (stride == 0) {
        return laser->range;
    }
    const int32_t each_way = (laser->range + stride - 1) / stride;
    const int32_t made = (int32_t)(moves % each_way) * stride;
    const bool grows = (moves / each_way % 2 == 0) == laser->starts_short;
    return grows ? made : laser->range - made;
}

Angle freeze_laser_angle(const Machine *laser, uint32_t step) {
    const int64_t moves = beat_at(step) / BEATS_PER_MOVE;
    const int64_t turned =
        moves * BEATS_PER_MOVE * laser->mark.turn * TURN / BEATS_PER_SECOND / 360;
    return angle_from_degrees(laser->mark.degrees) + (Angle)(turned % TURN);
}

Vec freeze_laser_end(const Map *map, const Machine *laser, uint32_t step) {
    const Mark *mark = &laser->mark;
    const int64_t moves = beat_at(step) / BEATS_PER_MOVE;
    const Angle angle = freeze_laser_angle(laser, step);
    const Vec from = machine_position(map, laser, step);
    const Vec goal = vec_add(from, vec_from_angle(angle, laser_length(mark, moves) * UNIT));
    return terrain_raycast_past(map, RAY_MACHINE, from, goal).end;
}

// How often a bullet has turned back after flying so far, and how far it then is from its start.
// Lengths are Fixed.
static int64_t count_bounces(const Machine *bullet, int64_t flown, int64_t *offset) {
    const int64_t ahead = (int64_t)bullet->ahead * UNIT;
    if (bullet->ahead == NO_WALL || flown < ahead) {
        *offset = flown;
        return 0;
    }
    if (bullet->behind == NO_WALL) {
        *offset = 2 * ahead - flown;
        return 1;
    }
    const int64_t span = ahead + (int64_t)bullet->behind * UNIT;
    const int64_t bounces = 1 + (flown - ahead) / span;
    const int64_t since = (flown - ahead) % span;
    *offset = bounces % 2 == 1 ? ahead - since : ahead - span + since;
    return bounces;
}

FreezeBullet freeze_bullet_at(const Map *map, const Machine *bullet, uint32_t step) {
    const Vec start = terrain_cell_centre(map, bullet->mark.cell);
    if (bullet->ahead == 0) { // it is inside a wall
        return (FreezeBullet){.position = start, .has_bounced = step_starts_beat(step, 1), start};
    }
    const int64_t speed = (int64_t)bullet->mark.speed * UNIT;
    int64_t offset = 0;
    const int64_t before =
        count_bounces(bullet, speed * (MAX(step, 1) - 1) / STEPS_PER_SECOND, &offset);
    const int64_t bounces = count_bounces(bullet, speed * step / STEPS_PER_SECOND, &offset);
    Vec axis;
    mark_axis(&bullet->mark, &axis.x, &axis.y);
    const int64_t x = start.x + axis.x * offset;
    const int64_t y = start.y + axis.y * offset;
    if (MIN(x, y) < 0 || x > (int64_t)map->width * TILE || y > (int64_t)map->height * TILE) {
        return (FreezeBullet){.is_gone = true};
    }
    const Fixed to_wall = (bounces % 2 == 1 ? bullet->ahead : -bullet->behind) * UNIT;
    return (FreezeBullet){.position = {(Fixed)x, (Fixed)y},
                          .has_bounced = bounces != before,
                          .wall = vec_add(start, vec_mul_div(axis, to_wall, 1))};
}
