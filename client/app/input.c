#include "app/pipelines.h"

static void toggle_fullscreen(Display *display) {
    display_set_fullscreen(
        display, (SDL_GetWindowFlags(display_window(display)) & SDL_WINDOW_FULLSCREEN) == 0);
}

bool input_run(const InputPipe *pipe) {
    const DeviceEvents *events = pipe->events;
    const MatchRequests requests = match_input(pipe->match, events->items, events->count, false);
    if (requests.fullscreen) {
        toggle_fullscreen(pipe->display);
    }
    bool quit = requests.menu;
    for (int32_t i = 0; i < events->count; i++) {
        quit |= events->items[i].type == SDL_QUIT;
    }
    return !quit;
}
