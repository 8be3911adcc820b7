#include "client/platform/input/keys.h"

#include "shared/base/text.h"

#include <string.h>

#define AXIS_PRESS 0.4F
#define AXIS_PRESS_TO_BIND 0.7F
// Hysteresis: an axis releases at this share of where it presses, so that jitter does not toggle
// it.
#define AXIS_RELEASE 0.75F

static const char *skip_prefix(const char *prefix, const char *text) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static Key gamepad_key_from_name(const char *name) {
    const bool axis = name[0] == '+' || name[0] == '-';
    const Key key =
        axis ? (Key){KEY_PAD_AXIS, SDL_GameControllerGetAxisFromString(name + 1),
                     .direction = name[0] == '+' ? 1 : -1}
             : (Key){KEY_PAD_BUTTON, .code = SDL_GameControllerGetButtonFromString(name)};
    return key.code >= 0 ? key : (Key){.kind = KEY_NONE};
}

Key key_from_name(const char *name) {
    if (name == NULL) {
        return (Key){.kind = KEY_NONE};
    }
    const char *on_pad = skip_prefix("Pad ", name);
    if (on_pad != NULL) {
        return gamepad_key_from_name(on_pad);
    }
    const char *on_mouse = skip_prefix("Mouse ", name);
    int64_t button = 0;
    if (on_mouse != NULL && text_to_int(on_mouse, &button) && button > 0 && button <= UINT8_MAX) {
        return (Key){KEY_MOUSE, .code = (int32_t)button};
    }
    if (text_equal(name, "Wheel up") || text_equal(name, "Wheel down")) {
        return (Key){KEY_WHEEL, .direction = text_equal(name, "Wheel up") ? 1 : -1};
    }
    const SDL_Scancode code = SDL_GetScancodeFromName(name);
    return (Key){code != SDL_SCANCODE_UNKNOWN ? KEY_KEYBOARD : KEY_NONE, .code = (int32_t)code};
}

bool key_name_of_event(const SDL_Event *event, KeyName *name) {
    *name = (KeyName){""};
    if (event->type == SDL_KEYDOWN && event->key.repeat == 0) {
        text_copy(name->text, sizeof name->text, SDL_GetScancodeName(event->key.keysym.scancode));
    } else if (event->type == SDL_MOUSEBUTTONDOWN) {
        text_append(name->text, sizeof name->text, "Mouse %d", event->button.button);
    } else if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0) {
        text_copy(name->text, sizeof name->text, event->wheel.y > 0 ? "Wheel up" : "Wheel down");
    }
    return name->text[0] != '\0';
}

bool key_name_of_pad_event(const SDL_Event *event, KeyName *name) {
    *name = (KeyName){""};
    const SDL_ControllerAxisEvent *axis = &event->caxis;
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        const char *button = SDL_GameControllerGetStringForButton(event->cbutton.button);
        if (button != NULL) {
            text_append(name->text, sizeof name->text, "Pad %s", button);
        }
    } else if (event->type == SDL_CONTROLLERAXISMOTION && axis->axis < SDL_CONTROLLER_AXIS_MAX &&
               (float)abs(axis->value) > AXIS_PRESS_TO_BIND * SDL_JOYSTICK_AXIS_MAX) {
        text_append(name->text, sizeof name->text, "Pad %c%s", axis->value > 0 ? '+' : '-',
                    SDL_GameControllerGetStringForAxis(axis->axis));
    }
    return name->text[0] != '\0';
}

static const char *keyboard_label(SDL_Scancode code) {
    const char *on_layout = SDL_GetKeyName(SDL_GetKeyFromScancode(code));
    // Some layouts need Shift for the digits, but print them on the keys all the same.
    const bool digit = code >= SDL_SCANCODE_1 && code <= SDL_SCANCODE_0;
    return code == SDL_SCANCODE_ESCAPE     ? "Esc"
           : digit || on_layout[0] == '\0' ? SDL_GetScancodeName(code)
                                           : on_layout;
}

static const char *plain_label(Key key) {
    static const char *const MOUSE[] = {"", "Left click", "Middle click", "Right click"};
    static const char *const BUTTONS[] = {
        "A",       "B",     "X",        "Y",        "Back",     "Guide",    "Start",
        "L3",      "R3",    "LB",       "RB",       "D-pad ↑",  "D-pad ↓",  "D-pad ←",
        "D-pad →", "Share", "Paddle 1", "Paddle 2", "Paddle 3", "Paddle 4", "Touchpad"};
    static const char *const AXES[SDL_CONTROLLER_AXIS_MAX] = {
        "Left stick", "Left stick", "Right stick", "Right stick", "LT", "RT"};
    switch (key.kind) {
    case KEY_KEYBOARD:
        return keyboard_label((SDL_Scancode)key.code);
    case KEY_MOUSE:
        return key.code < COUNT_OF(MOUSE) ? MOUSE[key.code] : NULL;
    case KEY_WHEEL:
        return key.direction > 0 ? "Wheel up" : "Wheel down";
    case KEY_PAD_BUTTON:
        return key.code < COUNT_OF(BUTTONS) ? BUTTONS[key.code] : NULL;
    case KEY_PAD_AXIS:
        return AXES[key.code];
    default:
        return "";
    }
}

KeyName key_label(Key key) {
    KeyName label = {""};
    const char *plain = plain_label(key);
    if (plain != NULL) {
        text_copy(label.text, sizeof label.text, plain);
    } else {
        text_append(label.text, sizeof label.text, key.kind == KEY_MOUSE ? "Mouse %d" : "Button %d",
                    key.code);
    }
    return label;
}

KeyName key_labels(const char *names, const char *separator) {
    KeyName labels = {""};
    while (*names != '\0') {
        KeyName name;
        text_take_word(&names, name.text, sizeof name.text);
        text_append(labels.text, sizeof labels.text, "%s%s",
                    key_label(key_from_name(name.text)).text, *names != '\0' ? separator : "");
    }
    return labels;
}

char key_shortcut(SDL_Keysym key) {
    enum { FIRST_NON_LATIN = 0x370 }; // in Unicode
    // AltGr types characters, and some systems report it as Ctrl+Alt.
    if ((key.mod & (KMOD_CTRL | KMOD_GUI)) == 0 || (key.mod & (KMOD_ALT | KMOD_MODE)) != 0) {
        return 0;
    }
    if (key.sym >= SDLK_a && key.sym <= SDLK_z) {
        return (char)key.sym;
    }
    const bool by_position = key.sym >= FIRST_NON_LATIN && key.scancode >= SDL_SCANCODE_A &&
                             key.scancode <= SDL_SCANCODE_Z;
    return (char)(by_position ? 'a' + (key.scancode - SDL_SCANCODE_A) : 0);
}

bool key_is_down_after(Key key, const SDL_Event *event, bool was_down) {
    const uint32_t type = event->type;
    if (key.kind == KEY_KEYBOARD && (type == SDL_KEYDOWN || type == SDL_KEYUP) &&
        (int32_t)event->key.keysym.scancode == key.code && event->key.repeat == 0) {
        return type == SDL_KEYDOWN;
    }
    if (key.kind == KEY_MOUSE && (type == SDL_MOUSEBUTTONDOWN || type == SDL_MOUSEBUTTONUP) &&
        event->button.button == key.code) {
        return type == SDL_MOUSEBUTTONDOWN;
    }
    if (key.kind == KEY_PAD_BUTTON &&
        (type == SDL_CONTROLLERBUTTONDOWN || type == SDL_CONTROLLERBUTTONUP) &&
        event->cbutton.button == key.code) {
        return type == SDL_CONTROLLERBUTTONDOWN;
    }
    if (key.kind == KEY_PAD_AXIS && type == SDL_CONTROLLERAXISMOTION &&
        event->caxis.axis == key.code) {
        const float press = key.dead_zone > 0 ? key.dead_zone : AXIS_PRESS;
        return (float)(event->caxis.value * key.direction) / SDL_JOYSTICK_AXIS_MAX >
               (was_down ? AXIS_RELEASE * press : press);
    }
    if (key.kind == KEY_WHEEL) {
        return type == SDL_MOUSEWHEEL && event->wheel.y * key.direction > 0;
    }
    return was_down;
}
