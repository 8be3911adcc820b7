#include "client/platform/input/mouse_capture.h"

#include <SDL_events.h>

MouseCapture mouse_capture_start(SDL_Window *window) {
    // SDL starts with it on, and an input method would then swallow the game's keys.
    SDL_StopTextInput();
    return (MouseCapture){.window = window};
}

static SDL_Rect whole(Rect rect) {
    return (SDL_Rect){round_to_int(rect.x), round_to_int(rect.y), round_to_int(rect.width),
                      round_to_int(rect.height)};
}

static void update_text(const CaptureRequest *before, const CaptureRequest *grip) {
    if (grip->is_typing) {
        SDL_Rect field = whole(grip->field);
        const SDL_Rect old_field = whole(before->field);
        if (!before->is_typing || !SDL_RectEquals(&field, &old_field)) {
            SDL_SetTextInputRect(&field);
        }
        if (!SDL_IsTextInputActive()) {
            SDL_StartTextInput();
        }
    } else if ((before->is_typing || grip->reads_keys) && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

static void update_mouse(SDL_Window *window, const CaptureRequest *before,
                         const CaptureRequest *grip) {
    const SDL_Rect pen = whole(grip->mouse_bounds);
    const SDL_Rect old_pen = whole(before->mouse_bounds);
    const bool moved = grip->captures_mouse && !SDL_RectEquals(&pen, &old_pen);
    if (grip->captures_mouse != before->captures_mouse || moved) {
        SDL_SetWindowMouseGrab(window, grip->captures_mouse ? SDL_TRUE : SDL_FALSE);
        SDL_SetWindowMouseRect(window, grip->captures_mouse ? &pen : NULL);
        SDL_ShowCursor(grip->captures_mouse ? SDL_DISABLE : SDL_ENABLE);
    }
    // The mouse may have wandered meanwhile. It returns to the crosshair, so the aim does not jump.
    if (grip->is_aiming && (!before->is_aiming || moved)) {
        SDL_WarpMouseInWindow(window, round_to_int(grip->pointer.x), round_to_int(grip->pointer.y));
    }
}

void mouse_capture_update(MouseCapture *capture, const CaptureRequest *grip) {
    update_text(&capture->grip, grip);
    update_mouse(capture->window, &capture->grip, grip);
    capture->grip = *grip;
}
