#include "client/app/pipelines.h"

#include "client/platform/input/window_focus.h"

static void pass_on(void *context, const ReceivedMessage *received) {
    session_receive(context, received);
}

void events_run(const EventsPipe *pipe) {
    if (pipe->link != NULL) {
        message_link_receive(pipe->link, pass_on, pipe->session);
    }
    pipe->events->count = 0;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        display_handle_event(pipe->display, &event);
        gamepads_handle_event(pipe->gamepads, &event);
        *pipe->unfocused = !window_focus_after(!*pipe->unfocused, &event);
        if (!*pipe->unfocused || !event_needs_focus(&event)) {
            *LIST_ADD(*pipe->events) = event;
        }
    }
}
