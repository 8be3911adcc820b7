#include "client/platform/input/window_focus.h"

bool event_loses_focus(const SDL_Event *event) {
    return event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
}

bool window_focus_after(bool focused, const SDL_Event *event) {
    // A press proves that the focus is here, whether or not anything has said so.
    const bool gains =
        event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
        (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED);
    return gains || (focused && !event_loses_focus(event));
}

bool event_needs_focus(const SDL_Event *event) {
    return event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERAXISMOTION;
}
