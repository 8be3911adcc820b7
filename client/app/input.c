#include "app/pipelines.h"

// The camera is centred on the tee, so the aim is the pointer's way from the middle.
static void aim(const InputPipe *pipe) {
    if (!desk_is_live(pipe->desk) || view_gaze(pipe->view).kind != GAZE_OWN) {
        return;
    }
    const Camera *camera = view_camera(pipe->view);
    const Vec2 target =
        camera_mouse_to_world(camera, pipe->desk->pointer, display_pixels_per_point(pipe->display));
    const Vec2 way = vec2_sub(target, camera->centre);
    if (vec2_length(way) > 0.1F) {
        controls_aim(session_controls(pipe->session, DESK_SEAT),
                     angle_toward((double)way.x, (double)way.y));
    }
}

static void toggle_fullscreen(Display *display) {
    display_set_fullscreen(
        display, (SDL_GetWindowFlags(display_window(display)) & SDL_WINDOW_FULLSCREEN) == 0);
}

bool input_run(const InputPipe *pipe) {
    const bool in_match = session_model(pipe->session)->state == CONNECTION_PLAYING;
    bool quit = false;
    for (int32_t i = 0; i < pipe->events->count; i++) {
        const SDL_Event *event = &pipe->events->items[i];
        const DeskMode before = pipe->desk->mode;
        const Intent intent = desk_read(pipe->desk, event);
        // The aim goes first, so that a click fires where it was made.
        if (in_match) {
            aim(pipe);
        }
        intent_apply(&intent, pipe->session, DESK_SEAT);
        view_obey(pipe->view, &intent);
        if (intent.kind == INTENT_FULLSCREEN) {
            toggle_fullscreen(pipe->display);
        }
        // Outside a match there is no help panel, and its key quits.
        const bool toggled_help = (before == DESK_HELP) != (pipe->desk->mode == DESK_HELP);
        quit |=
            event->type == SDL_QUIT || intent.kind == INTENT_QUIT || (toggled_help && !in_match);
    }
    capture_update(pipe->capture, pipe->desk, in_match);
    return !quit;
}
