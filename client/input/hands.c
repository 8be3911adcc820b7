#include "input/hands.h"

#include "input/pads.h"

#include <string.h>

// Wide, since a stick that springs back overshoots its middle and would turn the aim round.
#define DEAD_ZONE 0.35F
#define PAN_BORDER 0.25F // the share of the way from the edge to the middle in which a pointer pans

Hands hands_start(Device device, const KeyChoices *choices) {
    Hands hands = {.device = device, .heading = {1, 0}};
    hands_rebind(&hands, choices);
    return hands;
}

void hands_rebind(Hands *hands, const KeyChoices *choices) {
    hands_release(hands);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            hands->keys[DEVICE_DESK][action][slot] = key_named(action_key(choices, action, slot));
            hands->keys[DEVICE_PAD][action][slot] = key_named(action_info(action)->pad[slot]);
        }
    }
}

void hands_release(Hands *hands) {
    memset(hands->down, 0, sizeof hands->down);
    hands->left_stick = hands->right_stick = (Vec2){0, 0};
}

bool hands_hold(const Hands *hands, Action action) {
    bool held = false;
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        held |= hands->down[DEVICE_DESK][action][slot] || hands->down[DEVICE_PAD][action][slot];
    }
    return held;
}

Vec2 stick_tilt(Vec2 stick) {
    return vec2_length(stick) > DEAD_ZONE ? stick : (Vec2){0, 0};
}

static void tilt(Hands *hands, const SDL_ControllerAxisEvent *event) {
    float *const axes[] = {[SDL_CONTROLLER_AXIS_LEFTX] = &hands->left_stick.x,
                           [SDL_CONTROLLER_AXIS_LEFTY] = &hands->left_stick.y,
                           [SDL_CONTROLLER_AXIS_RIGHTX] = &hands->right_stick.x,
                           [SDL_CONTROLLER_AXIS_RIGHTY] = &hands->right_stick.y};
    if (event->axis < COUNT_OF(axes)) {
        *axes[event->axis] = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    }
}

static void point(Hands *hands, int32_t x, int32_t y) {
    const Vec2 to = {(float)x, (float)y};
    // Putting the mouse back where it was is no sign that the player has picked it up.
    if (vec2_length(vec2_sub(to, hands->pointer)) >= 1) {
        hands->device = DEVICE_DESK;
    }
    hands->pointer = to;
}

void hands_settle(Hands *hands) {
    const float length = vec2_length(stick_tilt(hands->right_stick));
    if (length > 0) {
        hands->device = DEVICE_PAD;
        hands->heading = vec2_scale(hands->right_stick, 1 / length);
    }
}

static void follow(Hands *hands, Device device, Action action, const SDL_Event *event,
                   Gestures *gestures) {
    const bool before = hands_hold(hands, action);
    bool flicked = false;
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const Key key = hands->keys[device][action][slot];
        bool *down = &hands->down[device][action][slot];
        const bool pressed = key_follow(key, event, *down);
        flicked |= pressed && key.kind == KEY_WHEEL;
        *down = pressed && key.kind != KEY_WHEEL;
    }
    const bool after = hands_hold(hands, action);
    if (!before && (after || flicked)) {
        hands->device = device;
        gestures->items[gestures->count++] = (Gesture){action, true};
    }
    if (!after && (before || flicked)) {
        gestures->items[gestures->count++] = (Gesture){action, false};
    }
}

Gestures hands_read(Hands *hands, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        tilt(hands, &event->caxis);
    } else if (event->type == SDL_MOUSEMOTION) {
        point(hands, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        point(hands, event->button.x, event->button.y);
    }
    const Device device = pad_of_event(event) != NO_PAD ? DEVICE_PAD : DEVICE_DESK;
    Gestures gestures = {.count = 0};
    for (Action action = 0; action < ACTION_COUNT; action++) {
        follow(hands, device, action, event, &gestures);
    }
    return gestures;
}

KeyWords hands_label(const Hands *hands, Action action) {
    const Key *keys = hands->keys[hands->device][action];
    return key_label(keys[0].kind != KEY_NONE ? keys[0] : keys[KEYS_PER_ACTION - 1]);
}

static float pan_along(const Hands *hands, Action back, Action forth, float share_across) {
    const float off_centre = 2 * share_across - 1;
    const float by_pointer =
        copysignf(saturate((fabsf(off_centre) - 1) / PAN_BORDER + 1), off_centre);
    const int32_t by_keys = hands_hold(hands, forth) - hands_hold(hands, back);
    return by_keys != 0 ? (float)by_keys : by_pointer;
}

Vec2 hands_pan(const Hands *hands, Rect area) {
    if (hands->device == DEVICE_PAD) {
        return stick_tilt(hands->left_stick);
    }
    return (Vec2){
        pan_along(hands, ACTION_LEFT, ACTION_RIGHT, (hands->pointer.x - area.x) / area.width),
        pan_along(hands, ACTION_UP, ACTION_DOWN, (hands->pointer.y - area.y) / area.height)};
}
