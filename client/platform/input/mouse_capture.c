#include "client/platform/input/mouse_capture.h"

#include <SDL_events.h>

MouseCapture mouse_capture_start(SDL_Window *window) {
    // SDL starts with it on, and an input method would then consume key presses.
    SDL_StopTextInput();
    return (MouseCapture){.window = window};
}

static SDL_Rect to_sdl_rect(Rect rect) {
    return (SDL_Rect){round_to_int(rect.x), round_to_int(rect.y), round_to_int(rect.width),
                      round_to_int(rect.height)};
}

static void update_text(const CaptureRequest *before, const CaptureRequest *request) {
    if (request->is_typing) {
        SDL_Rect field = to_sdl_rect(request->field);
        const SDL_Rect old_field = to_sdl_rect(before->field);
        if (!before->is_typing || !SDL_RectEquals(&field, &old_field)) {
            SDL_SetTextInputRect(&field);
        }
        if (!SDL_IsTextInputActive()) {
            SDL_StartTextInput();
        }
    } else if ((before->is_typing || request->reads_keys) && SDL_IsTextInputActive()) {
        SDL_StopTextInput();
    }
}

static bool is_relative(const CaptureRequest *request) {
    return request->captures_mouse && request->is_relative;
}

static void warp(SDL_Window *window, Vec2 to) {
    SDL_WarpMouseInWindow(window, round_to_int(to.x), round_to_int(to.y));
}

static void update_mouse(SDL_Window *window, const CaptureRequest *before,
                         const CaptureRequest *request) {
    const SDL_Rect bounds = to_sdl_rect(request->mouse_bounds);
    const SDL_Rect old_bounds = to_sdl_rect(before->mouse_bounds);
    const bool moved = request->captures_mouse && !SDL_RectEquals(&bounds, &old_bounds);
    if (request->captures_mouse != before->captures_mouse || moved) {
        SDL_SetWindowMouseGrab(window, request->captures_mouse ? SDL_TRUE : SDL_FALSE);
        SDL_SetWindowMouseRect(window, request->captures_mouse ? &bounds : NULL);
        SDL_ShowCursor(request->captures_mouse ? SDL_DISABLE : SDL_ENABLE);
    }
    if (is_relative(request) != is_relative(before)) {
        SDL_SetRelativeMouseMode(is_relative(request) ? SDL_TRUE : SDL_FALSE);
        if (is_relative(before)) {
            warp(window, before->pointer); // the cursor comes back where the crosshair was
        }
    }
    // The mouse may have moved meanwhile. Warping it back keeps the aim from jumping.
    if (request->is_aiming && !is_relative(request) && (!before->is_aiming || moved)) {
        warp(window, request->pointer);
    }
}

void mouse_capture_update(MouseCapture *capture, const CaptureRequest *request) {
    update_text(&capture->request, request);
    update_mouse(capture->window, &capture->request, request);
    capture->request = *request;
}
