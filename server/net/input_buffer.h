// A jitter buffer for one player's inputs.
#pragma once

#include "shared/sim/input.h"

enum { INPUT_BUFFER_STEPS = 128 };

// A zeroed one gives neutral input. Inputs are numbered by the step that they lead to.
typedef struct {
    Input waiting[INPUT_BUFFER_STEPS];
    uint32_t waiting_steps[INPUT_BUFFER_STEPS];
    Input current;
    uint32_t current_step;
} InputBuffer;

// `now` is the last step taken. A late input stands in for the next missing one, so its presses
// act late and are not lost.
void input_buffer_put(InputBuffer *buffer, uint32_t step, const Input *input, uint32_t now);

// A missing input repeats the last one, until the keys are released after a second without any.
Input input_buffer_take(InputBuffer *buffer, uint32_t step);
