#include "client/controls/input_state.h"

#include "client/platform/input/gamepads.h"

#include <string.h>

#define PAN_BORDER 0.25F // where a pointer pans, as a fraction of half the viewport

InputState input_state_make(Device device, const Prefs *prefs) {
    InputState input = {.device = device, .stick_aim = {1, 0}};
    input_state_rebind(&input, prefs);
    return input;
}

void input_state_rebind(InputState *input, const Prefs *prefs) {
    input_state_release_all(input);
    input->pad = prefs->pad;
    input->mouse_sensitivity = prefs->mouse_sensitivity;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            input->keys[DEVICE_KEYBOARD_MOUSE][action][slot] =
                key_from_name(bindings_key_name(&prefs->keys, action, slot));
            Key key = key_from_name(bindings_name(prefs, DEVICE_PAD, action, slot));
            if (key.kind == KEY_PAD_AXIS && key.code <= SDL_CONTROLLER_AXIS_LEFTY) {
                key.dead_zone = (float)prefs->pad.left_dead_zone / 100;
            }
            input->keys[DEVICE_PAD][action][slot] = key;
        }
    }
}

void input_state_release_all(InputState *input) {
    memset(input->down, 0, sizeof input->down);
    input->left_stick = input->right_stick = (Vec2){0, 0};
}

bool input_state_is_held(const InputState *input, Action action) {
    bool held = false;
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        held |= input->down[DEVICE_KEYBOARD_MOUSE][action][slot] ||
                input->down[DEVICE_PAD][action][slot];
    }
    return held;
}

static Vec2 apply_dead_zone(Vec2 stick, int32_t percent) {
    return 100 * vec2_length(stick) > (float)percent ? stick : (Vec2){0, 0};
}

Vec2 input_state_left_stick(const InputState *input) {
    return apply_dead_zone(input->left_stick, input->pad.left_dead_zone);
}

Vec2 input_state_right_stick(const InputState *input) {
    return apply_dead_zone(input->right_stick, input->pad.right_dead_zone);
}

static void set_stick_axis(InputState *input, const SDL_ControllerAxisEvent *event) {
    float *const axes[] = {[SDL_CONTROLLER_AXIS_LEFTX] = &input->left_stick.x,
                           [SDL_CONTROLLER_AXIS_LEFTY] = &input->left_stick.y,
                           [SDL_CONTROLLER_AXIS_RIGHTX] = &input->right_stick.x,
                           [SDL_CONTROLLER_AXIS_RIGHTY] = &input->right_stick.y};
    if (event->axis < COUNT_OF(axes)) {
        *axes[event->axis] = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    }
}

static void set_pointer(InputState *input, int32_t x, int32_t y) {
    const Vec2 to = {(float)x, (float)y};
    // The game itself warps the mouse back to where it was. That must not switch devices.
    if (vec2_length(vec2_sub(to, input->pointer)) >= 1) {
        input->device = DEVICE_KEYBOARD_MOUSE;
    }
    input->pointer = to;
}

bool input_state_scales_mouse(const InputState *input) {
    return input->mouse_sensitivity != USUAL_SENSITIVITY;
}

static void move_pointer(InputState *input, Vec2 motion) {
    const Rect bounds = input->pointer_bounds;
    const Vec2 to = vec2_add_scaled(input->pointer, motion, (float)input->mouse_sensitivity / 100);
    input->pointer = (Vec2){CLAMP(to.x, bounds.x, bounds.x + bounds.width - 1),
                            CLAMP(to.y, bounds.y, bounds.y + bounds.height - 1)};
    if (vec2_length(motion) > 0) {
        input->device = DEVICE_KEYBOARD_MOUSE;
    }
}

void input_state_update_aim(InputState *input) {
    const float length = vec2_length(input_state_right_stick(input));
    if (length > 0) {
        input->device = DEVICE_PAD;
        input->stick_aim = vec2_scale(input->right_stick, 1 / length);
    }
}

static void update_action(InputState *input, Device device, Action action, const SDL_Event *event,
                          ActionEvents *actions) {
    const bool before = input_state_is_held(input, action);
    bool wheel_turned = false;
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const Key key = input->keys[device][action][slot];
        bool *down = &input->down[device][action][slot];
        const bool pressed = key_is_down_after(key, event, *down);
        wheel_turned |= pressed && key.kind == KEY_WHEEL;
        *down = pressed && key.kind != KEY_WHEEL;
    }
    const bool after = input_state_is_held(input, action);
    if (!before && (after || wheel_turned)) {
        input->device = device;
        actions->items[actions->count++] = (ActionEvent){action, true};
    }
    if (!after && (before || wheel_turned)) {
        actions->items[actions->count++] = (ActionEvent){action, false};
    }
}

ActionEvents input_state_read(InputState *input, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        set_stick_axis(input, &event->caxis);
    } else if (event->type == SDL_MOUSEMOTION && input_state_scales_mouse(input)) {
        move_pointer(input, (Vec2){(float)event->motion.xrel, (float)event->motion.yrel});
    } else if (event->type == SDL_MOUSEMOTION) {
        set_pointer(input, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && !input_state_scales_mouse(input)) {
        set_pointer(input, event->button.x, event->button.y);
    }
    const Device device =
        gamepad_of_event(event) != NO_GAMEPAD ? DEVICE_PAD : DEVICE_KEYBOARD_MOUSE;
    ActionEvents actions = {.count = 0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        update_action(input, device, action, event, &actions);
    }
    return actions;
}

KeyName input_state_key_label(const InputState *input, Action action) {
    const Key *keys = input->keys[input->device][action];
    return key_label(keys[0].kind != KEY_NONE ? keys[0] : keys[KEYS_PER_ACTION - 1]);
}

static float pan_along(const InputState *input, Action back, Action forth, float share_across) {
    const float off_centre = 2 * share_across - 1;
    const float by_pointer =
        copysignf(saturate((fabsf(off_centre) - 1) / PAN_BORDER + 1), off_centre);
    const int32_t by_keys = input_state_is_held(input, forth) - input_state_is_held(input, back);
    return by_keys != 0 ? (float)by_keys : by_pointer;
}

Vec2 input_state_pan(const InputState *input, Rect area) {
    if (input->device == DEVICE_PAD) {
        return input_state_left_stick(input);
    }
    return (Vec2){
        pan_along(input, ACTION_LEFT, ACTION_RIGHT, (input->pointer.x - area.x) / area.width),
        pan_along(input, ACTION_UP, ACTION_DOWN, (input->pointer.y - area.y) / area.height)};
}
