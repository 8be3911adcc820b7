// Turns one local player's keys and aim into each step's input. A tap between two steps is latched,
// so it is not lost, and a shot keeps the aim and view time of its key press.
#pragma once

#include "shared/sim/input.h"

typedef enum { CONTROL_LEFT, CONTROL_RIGHT, CONTROL_JUMP, CONTROL_HOOK, CONTROL_FIRE } Control;

// A zeroed one is neutral.
typedef struct {
    Input input; // all but move and lag
    bool left, right;
    double seen_step; // the step at which the last frame showed remote tees
    // Since the last step:
    int32_t tapped; // the direction pressed
    bool chose_weapon, latched;
    Angle latched_aim;
    double latched_step;
} InputLatch;

void input_latch_set(InputLatch *latch, Control control, bool down);
void input_latch_aim(InputLatch *latch, Angle aim);
void input_latch_choose_weapon(InputLatch *latch, Weapon weapon);

// Releases every key, as when chat opens. The aim stays.
void input_latch_release_all(InputLatch *latch);

// Forgets the presses of jump, hook and fire that came after that input. What is held stays held.
void input_latch_drop_presses(InputLatch *latch, const Input *since);

// The input for the step that starts from `step`.
Input input_latch_input(const InputLatch *latch, uint32_t step);

// Call when that step's input is final. It clears what was latched.
void input_latch_commit(InputLatch *latch);
