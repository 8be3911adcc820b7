// Where machines and moved pickups are. That follows from the map and from state_game_step alone,
// so they have no cores, and every stage, prediction, run and demo has them alike for nothing.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

// Whether this step is the first of a beat whose number is a multiple of `period`.
bool step_starts_beat(uint32_t step, int32_t period);

// The next machine after `previous` that can ever reach into the box, or NULL. Start with NULL.
const Machine *machine_next_near(const Map *map, const Machine *previous, Box box);

// NOLINTBEGIN(bugprone-macro-parentheses): `machine` is declared here
#define FOR_EACH_MACHINE_NEAR(machine, map, box)                                                   \
    for (const Machine *machine = machine_next_near(map, NULL, box); machine != NULL;              \
         machine = machine_next_near(map, machine, box))
// NOLINTEND(bugprone-macro-parentheses)

// Of any machine but a freeze bullet.
Vec machine_position(const Map *map, const Machine *machine, uint32_t step);

// Of the map's pickup number `index`, in a race.
Vec race_pickup_position(const Map *map, int32_t index, uint32_t step);

Angle freeze_laser_angle(const Machine *laser, uint32_t step);

// Its beam ends at a wall or a laser blocker.
Vec freeze_laser_end(const Map *map, const Machine *laser, uint32_t step);

typedef struct {
    bool is_gone; // it met no wall, and has left the map
    Vec position;
    bool has_bounced; // in the step that brought it here
    Vec wall;         // where it did
} FreezeBullet;

FreezeBullet freeze_bullet_at(const Map *map, const Machine *bullet, uint32_t step);
