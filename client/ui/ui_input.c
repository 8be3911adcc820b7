#include "client/ui/ui_input.h"

#include "client/platform/input/window_focus.h"

#include <string.h>

#define STICK_PUSHED 0.6F
#define STICK_LET_GO 0.35F

static const Seconds FIRST_REPEAT = 0.4;
static const Seconds NEXT_REPEAT = 0.11;

void ui_input_release(UiInput *input) {
    free(input->queue.items);
}

void ui_input_add(UiInput *input, const SDL_Event *event) {
    // Repeats would pile up behind slow frames, and carry on after the key is let go.
    const bool behind = input->queue.count > input->taken;
    if (!(event->type == SDL_KEYDOWN && event->key.repeat != 0 && behind)) {
        *LIST_ADD(input->queue) = *event;
    }
}

void ui_input_add_all(UiInput *input, const DeviceEvents *events) {
    for (int32_t i = 0; i < events->count; i++) {
        ui_input_add(input, &events->items[i]);
    }
}

int32_t ui_input_take_unread(UiInput *input, const SDL_Event **events) {
    const int32_t count = input->queue.count - input->taken;
    *events = count > 0 ? input->queue.items + input->taken : NULL;
    input->queue.count -= count;
    return count;
}

void ui_input_clear(UiInput *input) {
    input->queue.count = input->taken = 0;
    input->held = false;
    input->stick = (Vec2){0};
    input->held_direction = NAV_NONE;
    ui_input_skip_frame(input);
}

static Nav nav_of_key(const SDL_KeyboardEvent *key, bool typing) {
    const bool fresh = key->repeat == 0;
    switch (key->keysym.scancode) {
    case SDL_SCANCODE_UP:
        return NAV_UP;
    case SDL_SCANCODE_DOWN:
        return NAV_DOWN;
    case SDL_SCANCODE_LEFT:
        return (key->keysym.mod & KMOD_ALT) != 0 ? NAV_BACK : NAV_LEFT;
    case SDL_SCANCODE_RIGHT:
        return NAV_RIGHT;
    case SDL_SCANCODE_TAB:
        return (key->keysym.mod & KMOD_SHIFT) != 0 ? NAV_PREVIOUS : NAV_NEXT;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return fresh ? NAV_ACCEPT : NAV_NONE;
    case SDL_SCANCODE_SPACE:
        return fresh && !typing ? NAV_ACCEPT : NAV_NONE;
    case SDL_SCANCODE_ESCAPE:
    case SDL_SCANCODE_AC_BACK:
        return fresh ? NAV_BACK : NAV_NONE;
    default:
        return NAV_NONE;
    }
}

static Nav nav_of_button(uint8_t button) {
    static const Nav NAVS[SDL_CONTROLLER_BUTTON_MAX] = {
        [SDL_CONTROLLER_BUTTON_DPAD_UP] = NAV_UP,
        [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = NAV_DOWN,
        [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = NAV_LEFT,
        [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = NAV_RIGHT,
        [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = NAV_NEXT,
        [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = NAV_PREVIOUS,
        [SDL_CONTROLLER_BUTTON_A] = NAV_ACCEPT,
        [SDL_CONTROLLER_BUTTON_B] = NAV_BACK,
        [SDL_CONTROLLER_BUTTON_START] = NAV_MENU,
    };
    return button < COUNT_OF(NAVS) ? NAVS[button] : NAV_NONE;
}

static void step_by_pad(UiInput *input, SDL_JoystickID pad, Nav nav, Seconds now) {
    input->pad = pad;
    input->device = DEVICE_GAMEPAD;
    input->nav = nav;
    input->held_direction = nav <= NAV_RIGHT ? nav : NAV_NONE;
    input->repeats_at = now + FIRST_REPEAT;
}

static void read_stick(UiInput *input, const SDL_ControllerAxisEvent *axis, Seconds now) {
    Vec2 *stick = &input->stick;
    const float before = vec2_length(*stick);
    if (axis->axis == SDL_CONTROLLER_AXIS_LEFTX) {
        stick->x = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    } else if (axis->axis == SDL_CONTROLLER_AXIS_LEFTY) {
        stick->y = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    } else {
        return;
    }
    const Nav across = stick->x < 0 ? NAV_LEFT : NAV_RIGHT;
    const Nav along = stick->y < 0 ? NAV_UP : NAV_DOWN;
    if (vec2_length(*stick) > STICK_PUSHED && input->held_direction == NAV_NONE) {
        step_by_pad(input, axis->which, fabsf(stick->x) > fabsf(stick->y) ? across : along, now);
    } else if (vec2_length(*stick) < STICK_LET_GO && before >= STICK_LET_GO) {
        input->held_direction = NAV_NONE;
    }
}

static void point(UiInput *input, int32_t x, int32_t y) {
    input->pointer = (Vec2){(float)x, (float)y};
    input->pointing = true;
    input->device = DEVICE_MOUSE;
}

static void read_click(UiInput *input, const SDL_MouseButtonEvent *click) {
    const bool down = click->type == SDL_MOUSEBUTTONDOWN;
    point(input, click->x, click->y);
    if (click->button == SDL_BUTTON_LEFT) {
        input->held = input->pressed = down;
        input->released = !down;
    } else if (click->button == SDL_BUTTON_X1 && down) {
        input->nav = NAV_BACK;
    }
}

static void read_event(UiInput *input, const SDL_Event *event, bool typing, Seconds now) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        point(input, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        read_click(input, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        input->wheel += (float)event->wheel.y;
        break;
    case SDL_KEYDOWN:
        input->nav = nav_of_key(&event->key, typing);
        input->device = input->nav != NAV_NONE ? DEVICE_KEYBOARD : input->device;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        step_by_pad(input, event->cbutton.which, nav_of_button(event->cbutton.button), now);
        break;
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERDEVICEREMOVED:
        input->held_direction = NAV_NONE;
        break;
    case SDL_CONTROLLERAXISMOTION:
        read_stick(input, &event->caxis, now);
        break;
    default:
        if (event_loses_focus(event)) {
            input->stick = (Vec2){0};
            input->held_direction = NAV_NONE;
        }
    }
}

void ui_input_skip_frame(UiInput *input) {
    if (input->taken > 0) {
        input->queue.count -= input->taken;
        memmove(input->queue.items, input->queue.items + input->taken,
                (size_t)input->queue.count * sizeof(SDL_Event));
    }
    input->taken = 0;
    input->pressed = input->released = false;
    input->wheel = 0;
    input->nav = NAV_NONE;
}

void ui_input_advance(UiInput *input, bool typing, Seconds now) {
    ui_input_skip_frame(input);
    while (input->taken < input->queue.count && input->nav == NAV_NONE && !input->pressed &&
           !input->released) {
        read_event(input, &input->queue.items[input->taken++], typing, now);
    }
    if (input->nav == NAV_NONE && input->held_direction != NAV_NONE && now >= input->repeats_at) {
        input->nav = input->held_direction;
        input->repeats_at = now + NEXT_REPEAT;
    }
}
