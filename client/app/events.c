#include "app/pipelines.h"

static void pass_on(void *context, const Arrival *arrival) {
    session_receive(context, arrival);
}

static void follow_focus(const SDL_Event *event, bool *unfocused) {
    if (event->type == SDL_WINDOWEVENT && (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                                           event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED)) {
        *unfocused = event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    }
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
        follow_focus(&event, pipe->unfocused);
        *LIST_ADD(*pipe->events) = event;
    }
}
