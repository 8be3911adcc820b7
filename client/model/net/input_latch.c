#include "client/model/net/input_latch.h"

#include <math.h>

static void set_aimed_button(InputLatch *latch, Button *button, bool down) {
    if (down && !button->held && !latch->latched) {
        latch->latched = true;
        latch->latched_aim = latch->input.aim;
        latch->latched_step = latch->seen_step;
    }
    button_set(button, down);
}

static void set_direction(InputLatch *latch, bool *held, int32_t direction, bool down) {
    latch->tapped = down && !*held ? direction : latch->tapped;
    *held = down;
}

void input_latch_set(InputLatch *latch, Control control, bool down) {
    switch (control) {
    case CONTROL_LEFT:
        set_direction(latch, &latch->left, -1, down);
        break;
    case CONTROL_RIGHT:
        set_direction(latch, &latch->right, 1, down);
        break;
    case CONTROL_JUMP:
        button_set(&latch->input.jump, down);
        break;
    case CONTROL_HOOK:
        set_aimed_button(latch, &latch->input.hook, down);
        break;
    case CONTROL_FIRE:
        set_aimed_button(latch, &latch->input.fire, down);
        break;
    }
}

void input_latch_aim(InputLatch *latch, Angle aim) {
    latch->input.aim = aim;
}

void input_latch_choose_weapon(InputLatch *latch, Weapon weapon) {
    input_request_weapon(&latch->input, weapon);
    latch->chose_weapon = true;
}

void input_latch_release_all(InputLatch *latch) {
    latch->input = input_released(latch->input);
    latch->left = latch->right = false;
}

void input_latch_drop_presses(InputLatch *latch, const Input *since) {
    latch->input.jump.presses = since->jump.presses;
    latch->input.hook.presses = since->hook.presses;
    latch->input.fire.presses = since->fire.presses;
}

Input input_latch_input(const InputLatch *latch, uint32_t step) {
    Input input = latch->input;
    input.move = latch->left || latch->right ? latch->right - latch->left : latch->tapped;
    input.aim = latch->latched ? latch->latched_aim : input.aim;
    const double seen = latch->latched ? latch->latched_step : latch->seen_step;
    const double lag = round((step - seen) * LAG_PER_STEP);
    input.lag = (int32_t)CLAMP(lag, 0, LAG_MAX);
    return input;
}

void input_latch_commit(InputLatch *latch) {
    latch->tapped = 0;
    latch->chose_weapon = latch->latched = false;
}
