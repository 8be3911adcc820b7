#include "server/net/input_buffer.h"

#include "shared/sim/tuning.h"

void input_buffer_put(InputBuffer *buffer, uint32_t step, const Input *input, uint32_t now) {
    if (step > now && step - now <= INPUT_BUFFER_STEPS) {
        buffer->waiting[step % INPUT_BUFFER_STEPS] = *input;
        buffer->waiting_steps[step % INPUT_BUFFER_STEPS] = step;
    } else if (step <= now && step > buffer->current_step) {
        buffer->current = *input;
        buffer->current_step = step;
    }
}

Input input_buffer_take(InputBuffer *buffer, uint32_t step) {
    if (buffer->waiting_steps[step % INPUT_BUFFER_STEPS] == step) {
        buffer->current = buffer->waiting[step % INPUT_BUFFER_STEPS];
        buffer->current_step = step;
    }
    const bool silent = step - buffer->current_step > STEPS_PER_SECOND;
    return silent ? input_released(buffer->current) : buffer->current;
}
