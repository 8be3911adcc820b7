#include "input/capture.h"

#include <SDL_events.h>

Capture capture_start(SDL_Window *window) {
    // SDL starts with it on, and an input method would then swallow the game's keys.
    SDL_StopTextInput();
    return (Capture){.window = window};
}

static SDL_Rect whole(Rect rect) {
    return (SDL_Rect){round_to_int(rect.x), round_to_int(rect.y), round_to_int(rect.width),
                      round_to_int(rect.height)};
}

static void update_text(const Grip *before, const Grip *grip) {
    if (grip->types) {
        SDL_Rect field = whole(grip->field);
        const SDL_Rect old_field = whole(before->field);
        if (!before->types || !SDL_RectEquals(&field, &old_field)) {
            SDL_SetTextInputRect(&field);
        }
        if (!SDL_IsTextInputActive()) {
            SDL_StartTextInput();
        }
    } else if ((before->types || grip->reads_keys) && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

static void update_mouse(SDL_Window *window, const Grip *before, const Grip *grip) {
    const SDL_Rect pen = whole(grip->pen);
    const SDL_Rect old_pen = whole(before->pen);
    const bool moved = grip->holds_mouse && !SDL_RectEquals(&pen, &old_pen);
    if (grip->holds_mouse != before->holds_mouse || moved) {
        SDL_SetWindowMouseGrab(window, grip->holds_mouse ? SDL_TRUE : SDL_FALSE);
        SDL_SetWindowMouseRect(window, grip->holds_mouse ? &pen : NULL);
        SDL_ShowCursor(grip->holds_mouse ? SDL_DISABLE : SDL_ENABLE);
    }
    // The mouse may have wandered meanwhile. It returns to the crosshair, so the aim does not jump.
    if (grip->aims && (!before->aims || moved)) {
        SDL_WarpMouseInWindow(window, round_to_int(grip->pointer.x), round_to_int(grip->pointer.y));
    }
}

void capture_update(Capture *capture, const Grip *grip) {
    update_text(&capture->grip, grip);
    update_mouse(capture->window, &capture->grip, grip);
    capture->grip = *grip;
}
