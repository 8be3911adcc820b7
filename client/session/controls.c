#include "session/controls.h"

#include <math.h>

static void set_aimed_button(Controls *controls, Button *button, bool down) {
    if (down && !button->held && !controls->latched) {
        controls->latched = true;
        controls->latched_aim = controls->input.aim;
        controls->latched_step = controls->seen_step;
    }
    button_set(button, down);
}

static void set_direction(Controls *controls, bool *held, int32_t direction, bool down) {
    controls->tapped = down && !*held ? direction : controls->tapped;
    *held = down;
}

void controls_set(Controls *controls, Control control, bool down) {
    switch (control) {
    case CONTROL_LEFT:
        set_direction(controls, &controls->left, -1, down);
        break;
    case CONTROL_RIGHT:
        set_direction(controls, &controls->right, 1, down);
        break;
    case CONTROL_JUMP:
        button_set(&controls->input.jump, down);
        break;
    case CONTROL_HOOK:
        set_aimed_button(controls, &controls->input.hook, down);
        break;
    case CONTROL_FIRE:
        set_aimed_button(controls, &controls->input.fire, down);
        break;
    }
}

void controls_aim(Controls *controls, Angle aim) {
    controls->input.aim = aim;
}

void controls_choose(Controls *controls, Weapon weapon) {
    input_ask_for(&controls->input, weapon);
    controls->chose_weapon = true;
}

void controls_release(Controls *controls) {
    controls->input = input_released(controls->input);
    controls->left = controls->right = false;
}

Input controls_input(const Controls *controls, uint32_t step) {
    Input input = controls->input;
    input.move =
        controls->left || controls->right ? controls->right - controls->left : controls->tapped;
    input.aim = controls->latched ? controls->latched_aim : input.aim;
    const double seen = controls->latched ? controls->latched_step : controls->seen_step;
    const double lag = round((step - seen) * LAG_PER_STEP);
    input.lag = (int32_t)CLAMP(lag, 0, LAG_MAX);
    return input;
}

void controls_commit(Controls *controls) {
    controls->tapped = 0;
    controls->chose_weapon = controls->latched = false;
}
