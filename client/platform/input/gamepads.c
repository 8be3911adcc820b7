#include "client/platform/input/gamepads.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <SDL.h>

struct Gamepads {
    bool started;
    LIST(SDL_GameController *) open;
};

static void open_pad(Gamepads *gamepads, int32_t device) {
    if (!SDL_IsGameController(device) ||
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)) != NULL) {
        return;
    }
    SDL_GameController *pad = SDL_GameControllerOpen(device);
    if (pad == NULL) {
        log_alert("cannot open a gamepad: %s", SDL_GetError());
        return;
    }
    *LIST_ADD(gamepads->open) = pad;
}

static void close_pad(Gamepads *gamepads, const SDL_GameController *pad) {
    for (int32_t i = 0; i < gamepads->open.count; i++) {
        if (gamepads->open.items[i] == pad) {
            SDL_GameControllerClose(gamepads->open.items[i]);
            gamepads->open.items[i] = gamepads->open.items[--gamepads->open.count];
            return;
        }
    }
}

Gamepads *gamepads_create(void) {
    Gamepads *gamepads = NEW(Gamepads);
    // A window without a window manager never has the focus, and would get no gamepad events.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    gamepads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!gamepads->started) {
        log_alert("gamepads will not work: %s", SDL_GetError());
    }
    for (int32_t device = 0; gamepads->started && device < SDL_NumJoysticks(); device++) {
        open_pad(gamepads, device);
    }
    return gamepads;
}

void gamepads_destroy(Gamepads *gamepads) {
    if (gamepads == NULL) {
        return;
    }
    while (gamepads->open.count > 0) {
        close_pad(gamepads, gamepads->open.items[0]);
    }
    if (gamepads->started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    free((void *)gamepads->open.items);
    free(gamepads);
}

void gamepads_handle_event(Gamepads *gamepads, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        open_pad(gamepads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        close_pad(gamepads, SDL_GameControllerFromInstanceID(event->cdevice.which));
    }
}

SDL_JoystickID gamepad_of_event(const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return event->cbutton.which;
    case SDL_CONTROLLERAXISMOTION:
        return event->caxis.which;
    case SDL_CONTROLLERDEVICEREMOVED:
        return event->cdevice.which;
    default:
        return NO_GAMEPAD;
    }
}

bool gamepad_is_connected(SDL_JoystickID pad) {
    return pad != NO_GAMEPAD && SDL_GameControllerFromInstanceID(pad) != NULL;
}

void gamepad_rumble(SDL_JoystickID pad, Rumble rumble, int32_t percent) {
    if (percent > 0 && rumble.duration > 0 && gamepad_is_connected(pad)) {
        const float scale = UINT16_MAX * (float)percent / 100;
        SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(pad),
                                 (uint16_t)(rumble.low * scale), (uint16_t)(rumble.high * scale),
                                 (uint32_t)(rumble.duration * 1000));
    }
}
