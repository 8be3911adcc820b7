#include "app/pipelines.h"

#include "input/focus.h"

static void pass_on(void *context, const Arrival *arrival) {
    session_receive(context, arrival);
}

void events_run(const EventsPipe *pipe) {
    if (pipe->link != NULL) {
        link_receive(pipe->link, pass_on, pipe->session);
    }
    pipe->events->count = 0;
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        display_handle_event(pipe->display, &event);
        pads_handle_event(pipe->pads, &event);
        *pipe->unfocused = !focus_after(!*pipe->unfocused, &event);
        if (!*pipe->unfocused || !event_needs_focus(&event)) {
            *LIST_ADD(*pipe->events) = event;
        }
    }
}
