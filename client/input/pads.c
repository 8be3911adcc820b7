#include "input/pads.h"

#include "base/log.h"
#include "base/memory.h"

#include <SDL.h>

struct Pads {
    bool started;
    LIST(SDL_GameController *) open;
};

static void open_pad(Pads *pads, int32_t device) {
    if (!SDL_IsGameController(device) ||
        SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)) != NULL) {
        return;
    }
    SDL_GameController *pad = SDL_GameControllerOpen(device);
    if (pad == NULL) {
        log_alert("cannot open a gamepad: %s", SDL_GetError());
        return;
    }
    *LIST_ADD(pads->open) = pad;
}

static void close_pad(Pads *pads, const SDL_GameController *pad) {
    for (int32_t i = 0; i < pads->open.count; i++) {
        if (pads->open.items[i] == pad) {
            SDL_GameControllerClose(pads->open.items[i]);
            pads->open.items[i] = pads->open.items[--pads->open.count];
            return;
        }
    }
}

Pads *pads_create(void) {
    Pads *pads = NEW(Pads);
    // A window without a window manager never has the focus, and would never hear a pad.
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    pads->started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!pads->started) {
        log_alert("gamepads will not work: %s", SDL_GetError());
    }
    for (int32_t device = 0; pads->started && device < SDL_NumJoysticks(); device++) {
        open_pad(pads, device);
    }
    return pads;
}

void pads_destroy(Pads *pads) {
    if (pads == NULL) {
        return;
    }
    while (pads->open.count > 0) {
        close_pad(pads, pads->open.items[0]);
    }
    if (pads->started) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
    free((void *)pads->open.items);
    free(pads);
}

void pads_handle_event(Pads *pads, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        open_pad(pads, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        close_pad(pads, SDL_GameControllerFromInstanceID(event->cdevice.which));
    }
}

SDL_JoystickID pad_of_event(const SDL_Event *event) {
    switch (event->type) {
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return event->cbutton.which;
    case SDL_CONTROLLERAXISMOTION:
        return event->caxis.which;
    case SDL_CONTROLLERDEVICEREMOVED:
        return event->cdevice.which;
    default:
        return NO_PAD;
    }
}
