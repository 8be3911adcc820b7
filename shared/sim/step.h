// The first half of a step, in which every entity reads the old cores and writes its own new one.
// Anything more is asked for in Requests. Private to the rules.
#pragma once

#include "sim/event.h"
#include "sim/history.h"
#include "sim/neighbours.h"
#include "sim/requests.h"
#include "sim/tuning.h"

typedef struct {
    const Map *map;
    const Rules *rules;
    const State *old;
    const Neighbours *neighbours; // of `old`
    const History *history;
    Fixed history_reach;
    Requests *requests;
    Events *events;
} Step;

// A button in one step. A press counts as held, however short it was.
typedef struct {
    bool pressed, down;
} Key;

// One tee's turn.
typedef struct {
    const Step *step;
    const Rules *rules;
    PlayerId id;
    const Player *player;
    Tee *tee; // the new core, which starts as a copy of the old
    bool race;
    int32_t move, lag;
    Key jump, hook, fire;
    Weapon asked_for;
} Turn;

// A tee, where an attacker saw it.
typedef struct {
    PlayerId id;
    Vec position;
    Vec nearest; // the point of the attack's path that is closest to it
} Target;

// An attack along a line, or at a point.
typedef struct {
    StageId stage;
    PlayerId attacker; // may be NOBODY
    Vec from, to;
    Fixed radius;
    int32_t lag;
    bool hits_attacker;
    bool takes_a_step; // it flies along the line while the tees move, and is not instant
} Sweep;

// Fills `targets`, which has room for MAX_PLAYERS, in no order that may matter.
int32_t step_find_targets(const Step *step, const Sweep *sweep, Target *targets);

// The target that the sweep reaches first; its id is NOBODY if there is none.
Target step_first_target(const Step *step, const Sweep *sweep);

bool step_is_race(const Step *step, StageId stage);

void step_announce(const Step *step, StageId stage, Event event);

// Announces something that this tee did.
void turn_announce(const Turn *turn, Event event);

// tee.c
void tee_step(const Step *step, PlayerId id, const Input *input, Tee *next);
// For a solid tee, once all have moved: what the map does to it on its way.
void tee_finish_move(const Step *step, PlayerId id, Tee *next);

// movement.c
void movement_control(const Turn *turn);
void movement_travel(const Turn *turn);

// course.c; all are for a race
void course_speed_up(const Turn *turn);
// Heeds the marks on the way from `from` to where the tee now is.
void course_follow(const Turn *turn, Vec from);

// stopper.c
// The part of `travel` that stoppers and doors allow. It zeroes the velocity that they stop.
Vec stoppers_limit(const Turn *turn, Vec travel);
bool stoppers_support(const Turn *turn);

// contact.c
void contact_push(const Turn *turn);
// The part of `travel` that other tees leave room for.
Vec contact_limit(const Turn *turn, Vec travel);
// Once all have moved: shortens the moves of tees that would pass through each other.
void contact_collide(const Step *step, State *next);

// hook.c
void hook_file_drag(const Step *step, PlayerId holder);
void hook_step(const Turn *turn);
void hook_take_drag(const Turn *turn);

// weapon.c
void weapon_step(const Turn *turn);
// The tee's next shot, not yet moved from its centre.
Projectile weapon_shot(const Turn *turn);
// A hit by `shot` that came from `source`.
Hit weapon_hit(const Rules *rules, const Projectile *shot, PlayerId victim, Vec source);

// melee.c
void hammer_fire(const Turn *turn);
void ninja_fire(const Turn *turn);
void ninja_dash(const Turn *turn);

// projectile.c; a projectile that ends is left without pellets
void projectile_fire(const Turn *turn);
void projectile_step(const Step *step, const Projectile *old, Projectile *next);

// beam.c
void beam_fire(const Turn *turn);
void beam_step(const Step *step, Projectile *beam);
