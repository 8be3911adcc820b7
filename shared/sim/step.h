// What the first half of a step works on. Every entity reads the old cores and writes its own new
// one. Effects on other entities go into Requests.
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

// One tee's part of the step.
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

bool step_is_race(const StepContext *step, StageId stage);

// Whether it is a race on a map that asks for DDNet's rules.
bool step_has_ddnet_rules(const StepContext *step, StageId stage);

void step_emit(const StepContext *step, StageId stage, Event event);

// Emits an event with this tee as its `tee`.
void tee_step_emit(const TeeStep *context, Event event);
