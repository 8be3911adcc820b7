#include "tests/lab/random_input.h"

#include "shared/sim/tuning.h"

static bool once_in(RandomInput *source, int32_t steps) {
    return random_int(&source->random, 1, steps) == 1;
}

// Presses it about once in `period` steps, each time for `hold` of them.
static void press_at_random(RandomInput *source, Button *button, int32_t *left, int32_t period,
                            int32_t hold) {
    if (*left > 0) {
        (*left)--;
    } else if (once_in(source, period - hold)) {
        *left = hold;
    }
    button_set(button, *left > 0);
}

Input random_input_next(RandomInput *source) {
    Input *input = &source->input;
    if (input->move == 0) {
        input->move = once_in(source, 2) ? 1 : -1;
        input->aim = random_int(&source->random, 0, TURN - 1);
        source->sweep = random_int(&source->random, 40, 90) * input->move;
    }
    input->move *= once_in(source, STEPS_PER_SECOND / 2) ? -1 : 1;
    input->aim = angle_wrap(input->aim + source->sweep);
    press_at_random(source, &input->jump, &source->jump_left, STEPS_PER_SECOND, 10);
    press_at_random(source, &input->hook, &source->hook_left, STEPS_PER_SECOND, 24);
    press_at_random(source, &input->fire, &source->fire_left, STEPS_PER_SECOND / 3, 5);
    if (once_in(source, 4 * STEPS_PER_SECOND)) {
        input_request_weapon(input,
                             (Weapon)random_int(&source->random, WEAPON_HAMMER, WEAPON_PULLER));
    }
    return *input;
}

void random_input_play(RandomInput *source, InputLatch *latch, Seconds now) {
    source->played_until = MAX(source->played_until, now - 1);
    while (source->played_until < now) {
        source->played_until += 1.0 / STEPS_PER_SECOND;
        const uint8_t weapon_presses = source->input.weapon_presses;
        const Input input = random_input_next(source);
        input_latch_aim(latch, input.aim);
        input_latch_set(latch, CONTROL_LEFT, input.move < 0);
        input_latch_set(latch, CONTROL_RIGHT, input.move > 0);
        input_latch_set(latch, CONTROL_JUMP, input.jump.held);
        input_latch_set(latch, CONTROL_HOOK, input.hook.held);
        input_latch_set(latch, CONTROL_FIRE, input.fire.held);
        if (input.weapon_presses != weapon_presses) {
            input_latch_choose_weapon(latch, input.weapon);
        }
    }
}
