#include "client/ui/ui_input.h"

#include "client/platform/input/window_focus.h"

#include <string.h>

#define STICK_PUSHED 0.6F
#define STICK_LET_GO 0.35F

static const Seconds FIRST_REPEAT = 0.4;
static const Seconds NEXT_REPEAT = 0.11;

void ui_input_release(UiInput *gestures) {
    free(gestures->queue.items);
}

void ui_input_add(UiInput *gestures, const SDL_Event *event) {
    // Repeats would pile up behind slow frames, and carry on after the key is let go.
    const bool behind = gestures->queue.count > gestures->taken;
    if (!(event->type == SDL_KEYDOWN && event->key.repeat != 0 && behind)) {
        *LIST_ADD(gestures->queue) = *event;
    }
}

void ui_input_clear(UiInput *gestures) {
    gestures->queue.count = gestures->taken = 0;
    gestures->held = false;
    gestures->stick = (Vec2){0};
    gestures->held_direction = NAV_NONE;
    ui_input_skip_frame(gestures);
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

static void step_by_pad(UiInput *gestures, Nav nav, Seconds now) {
    gestures->device = DEVICE_GAMEPAD;
    gestures->nav = nav;
    gestures->held_direction = nav <= NAV_RIGHT ? nav : NAV_NONE;
    gestures->repeats_at = now + FIRST_REPEAT;
}

static void read_stick(UiInput *gestures, const SDL_ControllerAxisEvent *axis, Seconds now) {
    Vec2 *stick = &gestures->stick;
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
    if (vec2_length(*stick) > STICK_PUSHED && gestures->held_direction == NAV_NONE) {
        step_by_pad(gestures, fabsf(stick->x) > fabsf(stick->y) ? across : along, now);
    } else if (vec2_length(*stick) < STICK_LET_GO && before >= STICK_LET_GO) {
        gestures->held_direction = NAV_NONE;
    }
}

static void point(UiInput *gestures, int32_t x, int32_t y) {
    gestures->pointer = (Vec2){(float)x, (float)y};
    gestures->pointing = true;
    gestures->device = DEVICE_MOUSE;
}

static void read_click(UiInput *gestures, const SDL_MouseButtonEvent *click) {
    const bool down = click->type == SDL_MOUSEBUTTONDOWN;
    point(gestures, click->x, click->y);
    if (click->button == SDL_BUTTON_LEFT) {
        gestures->held = gestures->pressed = down;
        gestures->released = !down;
    } else if (click->button == SDL_BUTTON_X1 && down) {
        gestures->nav = NAV_BACK;
    }
}

static void read_event(UiInput *gestures, const SDL_Event *event, bool typing, Seconds now) {
    switch (event->type) {
    case SDL_MOUSEMOTION:
        point(gestures, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        read_click(gestures, &event->button);
        break;
    case SDL_MOUSEWHEEL:
        gestures->wheel += (float)event->wheel.y;
        break;
    case SDL_KEYDOWN:
        gestures->nav = nav_of_key(&event->key, typing);
        gestures->device = gestures->nav != NAV_NONE ? DEVICE_KEYBOARD : gestures->device;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        step_by_pad(gestures, nav_of_button(event->cbutton.button), now);
        break;
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERDEVICEREMOVED:
        gestures->held_direction = NAV_NONE;
        break;
    case SDL_CONTROLLERAXISMOTION:
        read_stick(gestures, &event->caxis, now);
        break;
    default:
        if (event_loses_focus(event)) {
            gestures->stick = (Vec2){0};
            gestures->held_direction = NAV_NONE;
        }
    }
}

void ui_input_skip_frame(UiInput *gestures) {
    if (gestures->taken > 0) {
        gestures->queue.count -= gestures->taken;
        memmove(gestures->queue.items, gestures->queue.items + gestures->taken,
                (size_t)gestures->queue.count * sizeof(SDL_Event));
    }
    gestures->taken = 0;
    gestures->pressed = gestures->released = false;
    gestures->wheel = 0;
    gestures->nav = NAV_NONE;
}

void ui_input_advance(UiInput *gestures, bool typing, Seconds now) {
    ui_input_skip_frame(gestures);
    while (gestures->taken < gestures->queue.count && gestures->nav == NAV_NONE &&
           !gestures->pressed && !gestures->released) {
        read_event(gestures, &gestures->queue.items[gestures->taken++], typing, now);
    }
    if (gestures->nav == NAV_NONE && gestures->held_direction != NAV_NONE &&
        now >= gestures->repeats_at) {
        gestures->nav = gestures->held_direction;
        gestures->repeats_at = now + NEXT_REPEAT;
    }
}
