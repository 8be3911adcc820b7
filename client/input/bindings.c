#include "input/bindings.h"

#include "base/text.h"

#include <SDL_keyboard.h>
#include <SDL_mouse.h>
#include <string.h>

static const Binding DEFAULTS[] = {
    {{TRIGGER_KEY, SDL_SCANCODE_A}, ACTION_LEFT},
    {{TRIGGER_KEY, SDL_SCANCODE_D}, ACTION_RIGHT},
    {{TRIGGER_KEY, SDL_SCANCODE_W}, ACTION_UP},
    {{TRIGGER_KEY, SDL_SCANCODE_S}, ACTION_DOWN},
    {{TRIGGER_KEY, SDL_SCANCODE_LEFT}, ACTION_LEFT},
    {{TRIGGER_KEY, SDL_SCANCODE_RIGHT}, ACTION_RIGHT},
    {{TRIGGER_KEY, SDL_SCANCODE_UP}, ACTION_UP},
    {{TRIGGER_KEY, SDL_SCANCODE_DOWN}, ACTION_DOWN},
    {{TRIGGER_KEY, SDL_SCANCODE_SPACE}, ACTION_JUMP},
    {{TRIGGER_BUTTON, SDL_BUTTON_LEFT}, ACTION_FIRE},
    {{TRIGGER_BUTTON, SDL_BUTTON_RIGHT}, ACTION_HOOK},
    {{TRIGGER_KEY, SDL_SCANCODE_1}, ACTION_HAMMER},
    {{TRIGGER_KEY, SDL_SCANCODE_2}, ACTION_PISTOL},
    {{TRIGGER_KEY, SDL_SCANCODE_3}, ACTION_SHOTGUN},
    {{TRIGGER_KEY, SDL_SCANCODE_4}, ACTION_GRENADE},
    {{TRIGGER_KEY, SDL_SCANCODE_5}, ACTION_LASER},
    {{TRIGGER_KEY, SDL_SCANCODE_6}, ACTION_PULLER},
    {{TRIGGER_WHEEL, -1}, ACTION_NEXT_WEAPON},
    {{TRIGGER_WHEEL, 1}, ACTION_PREVIOUS_WEAPON},
    {{TRIGGER_KEY, SDL_SCANCODE_TAB}, ACTION_SCOREBOARD},
    {{TRIGGER_KEY, SDL_SCANCODE_T}, ACTION_CHAT},
    {{TRIGGER_KEY, SDL_SCANCODE_Y}, ACTION_TEAM_CHAT},
    {{TRIGGER_KEY, SDL_SCANCODE_K}, ACTION_KILL},
    {{TRIGGER_KEY, SDL_SCANCODE_P}, ACTION_PAUSE},
    {{TRIGGER_KEY, SDL_SCANCODE_C}, ACTION_CAMERA},
    {{TRIGGER_KEY, SDL_SCANCODE_F11}, ACTION_FULLSCREEN},
    {{TRIGGER_KEY, SDL_SCANCODE_F1}, ACTION_HELP},
    {{TRIGGER_KEY, SDL_SCANCODE_ESCAPE}, ACTION_MENU},
};
_Static_assert(COUNT_OF(DEFAULTS) <= MAX_BINDINGS, "the defaults must fit");

Bindings bindings_default(void) {
    Bindings bindings = {.count = COUNT_OF(DEFAULTS)};
    memcpy(bindings.items, DEFAULTS, sizeof DEFAULTS);
    return bindings;
}

int32_t bindings_find(const Bindings *bindings, Trigger trigger) {
    for (int32_t i = 0; i < bindings->count; i++) {
        const Trigger bound = bindings->items[i].trigger;
        if (bound.kind == trigger.kind && bound.code == trigger.code) {
            return i;
        }
    }
    return NO_BINDING;
}

static const char *trigger_name(Trigger trigger) {
    if (trigger.kind == TRIGGER_WHEEL) {
        return "Wheel";
    }
    if (trigger.kind == TRIGGER_BUTTON) {
        return trigger.code == SDL_BUTTON_LEFT    ? "Left click"
               : trigger.code == SDL_BUTTON_RIGHT ? "Right click"
                                                  : "Mouse button";
    }
    return trigger.code == SDL_SCANCODE_ESCAPE
               ? "Esc"
               : SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)trigger.code));
}

KeyLabel bindings_label(const Bindings *bindings, Action action) {
    KeyLabel label = {""};
    for (int32_t i = 0; i < bindings->count; i++) {
        if (bindings->items[i].action == action) {
            text_copy(label.text, sizeof label.text, trigger_name(bindings->items[i].trigger));
            break;
        }
    }
    return label;
}
