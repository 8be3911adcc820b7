#include "tests/lab/random_input.h"

#include "shared/sim/tuning.h"

static bool once_in(RandomInput *random_input, int32_t steps) {
    return random_int(&random_input->random, 1, steps) == 1;
}

// Presses it about once in `period` steps, each time for `hold` of them.
static void work_button(RandomInput *random_input, Button *button, int32_t *left, int32_t period,
                        int32_t hold) {
    if (*left > 0) {
        (*left)--;
    } else if (once_in(random_input, period - hold)) {
        *left = hold;
    }
    button_set(button, *left > 0);
}

Input random_input_next(RandomInput *random_input) {
    Input *input = &random_input->input;
    if (input->move == 0) {
        input->move = once_in(random_input, 2) ? 1 : -1;
        input->aim = random_int(&random_input->random, 0, TURN - 1);
        random_input->sweep = random_int(&random_input->random, 40, 90) * input->move;
    }
    input->move *= once_in(random_input, STEPS_PER_SECOND / 2) ? -1 : 1;
    input->aim = angle_wrap(input->aim + random_input->sweep);
    work_button(random_input, &input->jump, &random_input->jump_left, STEPS_PER_SECOND, 10);
    work_button(random_input, &input->hook, &random_input->hook_left, STEPS_PER_SECOND, 24);
    work_button(random_input, &input->fire, &random_input->fire_left, STEPS_PER_SECOND / 3, 5);
    if (once_in(random_input, 4 * STEPS_PER_SECOND)) {
        input_request_weapon(
            input, (Weapon)random_int(&random_input->random, WEAPON_HAMMER, WEAPON_PULLER));
    }
    return *input;
}

void random_input_play(RandomInput *random_input, InputLatch *latch, Seconds now) {
    random_input->played_until = MAX(random_input->played_until, now - 1);
    while (random_input->played_until < now) {
        random_input->played_until += 1.0 / STEPS_PER_SECOND;
        const uint8_t weapon_presses = random_input->input.weapon_presses;
        const Input input = random_input_next(random_input);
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
