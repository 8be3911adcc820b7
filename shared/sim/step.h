// The first half of a step, in which every entity reads the old cores and writes its own new one.
// Anything more is asked for in Requests. Private to the rules.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/position_history.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"
#include "shared/sim/tuning.h"

typedef struct {
    const Map *map;
    const Rules *rules;
    const State *old;
    const TeeGrid *grid; // of `old`
    const PositionHistory *history;
    Fixed max_history_offset;
    Requests *requests;
    Events *events;
} StepContext;

// A button in one step. A press counts as held, however short it was.
typedef struct {
    bool pressed, down;
} InputButton;

// One tee's turn.
typedef struct {
    const StepContext *step;
    const Rules *rules;
    PlayerId id;
    const Player *player;
    Tee *tee; // the new core, which starts as a copy of the old
    bool race;
    int32_t move, lag;
    InputButton jump, hook, fire;
    Weapon requested_weapon;
} TeeStep;

// A tee, where an attacker saw it.
typedef struct {
    PlayerId id;
    Vec position;
    Vec nearest; // the point of the attack's path that is closest to it
} SweepTarget;

// An attack along a line, or at a point.
typedef struct {
    StageId stage;
    PlayerId attacker; // may be NOBODY
    Vec from, to;
    Fixed radius;
    int32_t lag;
    bool hits_attacker;
    bool lasts_a_step; // it flies along the line while the tees move, and is not instant
} AttackSweep;

// Fills `targets`, which has room for MAX_PLAYERS, in no order that may matter.
int32_t step_find_targets(const StepContext *step, const AttackSweep *sweep, SweepTarget *targets);

// The target that the sweep reaches first; its id is NOBODY if there is none.
SweepTarget step_first_target(const StepContext *step, const AttackSweep *sweep);

bool step_is_race(const StepContext *step, StageId stage);

void step_emit(const StepContext *step, StageId stage, Event event);

// Announces something that this tee did.
void tee_step_emit(const TeeStep *context, Event event);

// tee.c
void tee_step(const StepContext *step, PlayerId id, const Input *input, Tee *next);
// For a solid tee, once all have moved: what the map does to it on its way.
void tee_finish_move(const StepContext *step, PlayerId id, Tee *next);

// movement.c
void movement_apply_input(const TeeStep *context);
void movement_move(const TeeStep *context);

// race_tiles.c; all are for a race
void race_tiles_apply_speedup(const TeeStep *context);
// Heeds the marks on the way from `from` to where the tee now is.
void race_tiles_apply_along_move(const TeeStep *context, Vec from);

// stopper.c
// The part of `travel` that stoppers and doors allow. It zeroes the velocity that they stop.
Vec stoppers_limit(const TeeStep *context, Vec travel);
bool stoppers_are_ground(const TeeStep *context);

// tee_collision.c
void tee_collision_push(const TeeStep *context);
// The part of `travel` that other tees leave room for.
Vec tee_collision_limit(const TeeStep *context, Vec travel);
// Once all have moved: shortens the moves of tees that would pass through each other.
void tee_collision_resolve(const StepContext *step, State *next);

// hook.c
void hook_request_drag(const StepContext *step, PlayerId holder);
void hook_step(const TeeStep *context);
void hook_apply_drag(const TeeStep *context);

// weapon.c
void weapon_step(const TeeStep *context);
// The tee's next shot, not yet moved from its centre.
Projectile weapon_shot(const TeeStep *context);
// A hit by `shot` that came from `source`.
Hit weapon_hit(const Rules *rules, const Projectile *shot, PlayerId victim, Vec source);

// melee.c
void hammer_fire(const TeeStep *context);
void ninja_fire(const TeeStep *context);
void ninja_dash(const TeeStep *context);

// projectile.c; a projectile that ends is left without pellets
void projectile_fire(const TeeStep *context);
void projectile_step(const StepContext *step, const Projectile *old, Projectile *next);

// beam.c
void beam_fire(const TeeStep *context);
void beam_step(const StepContext *step, Projectile *beam);
