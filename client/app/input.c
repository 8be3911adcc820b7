#include "client/app/pipelines.h"

#include "client/controls/bindings.h"

// In the menu a letter may be typing, so only a function key counts.
static bool asks_for_fullscreen(const SDL_Event *event, const Prefs *prefs) {
    bool asks = false;
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const Key key = key_from_name(bindings_key_name(&prefs->keys, ACTION_FULLSCREEN, slot));
        asks |= key.kind == KEY_KEYBOARD && key.code >= SDL_SCANCODE_F1 &&
                key.code <= SDL_SCANCODE_F12 && key_is_down_after(key, event, false);
    }
    return asks;
}

Closings input_run(const InputPipe *pipe) {
    const DeviceEvents *events = pipe->events;
    const bool covered = menu_is_open(pipe->menu);
    MatchRequests requests = {0};
    if (pipe->match != NULL) {
        const SDL_Event *unread = NULL;
        const int32_t unread_count = menu_take_unread(pipe->menu, &unread);
        if (unread_count > 0) {
            requests = local_match_input(pipe->match, unread, unread_count, covered);
        }
        const MatchRequests more =
            local_match_input(pipe->match, events->items, events->count, covered);
        requests.menu |= more.menu;
        requests.fullscreen ^= more.fullscreen;
    }
    menu_input(pipe->menu, events->items, events->count);
    if (requests.menu && !covered) {
        menu_open(pipe->menu, "/match");
    }
    bool quit = false;
    for (int32_t i = 0; i < events->count; i++) {
        quit |= events->items[i].type == SDL_QUIT;
        requests.fullscreen |= covered && asks_for_fullscreen(&events->items[i], pipe->prefs);
    }
    pipe->prefs->video.fullscreen ^= requests.fullscreen;
    return (Closings){quit && menu_may_quit(pipe->menu),
                      pipe->viewer != NULL &&
                          demo_viewer_input(pipe->viewer, events->items, events->count)};
}
