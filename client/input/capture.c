#include "input/capture.h"

Capture capture_start(SDL_Window *window) {
    // SDL starts with it on, and an input method would then swallow the game's keys.
    SDL_StopTextInput();
    return (Capture){.window = window, .mode = DESK_PLAYING};
}

static void change_mode(Capture *capture, const Desk *desk) {
    capture->mode = desk->mode;
    if (desk->mode == DESK_CHATTING) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
    // The mouse may have wandered meanwhile. It returns to the crosshair, so the aim does not jump.
    if (desk_is_live(desk)) {
        SDL_WarpMouseInWindow(capture->window, round_to_int(desk->pointer.x),
                              round_to_int(desk->pointer.y));
    }
}

void capture_update(Capture *capture, const Desk *desk, bool in_match) {
    if (capture->mode != desk->mode) {
        change_mode(capture, desk);
    }
    const bool confined = in_match && desk->focused && desk->mode != DESK_HELP;
    if (capture->confined != confined) {
        capture->confined = confined;
        SDL_SetWindowMouseGrab(capture->window, confined ? SDL_TRUE : SDL_FALSE);
        SDL_ShowCursor(confined ? SDL_DISABLE : SDL_ENABLE);
    }
}
