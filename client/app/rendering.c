#include "app/pipelines.h"

const Wish *rendering_run(const RenderingPipe *pipe, Seconds now, Error *error) {
    font_prepare(pipe->art->font);
    if ((pipe->match != NULL && !match_prepare(pipe->match, error)) ||
        (pipe->theatre != NULL && !theatre_prepare(pipe->theatre, error))) {
        return NULL;
    }
    menu_prepare(pipe->menu, display_area(pipe->display), display_pixels_per_point(pipe->display),
                 now);
    const Camera *camera = NULL;
    if (pipe->match != NULL) {
        match_draw(pipe->match);
        camera = match_camera(pipe->match);
    } else if (pipe->theatre != NULL) {
        theatre_draw(pipe->theatre);
        camera = theatre_camera(pipe->theatre);
    }
    const Wish *wish = menu_run(pipe->menu);
    if (pipe->screenshot != NULL && !display_screenshot(pipe->display, pipe->screenshot, error)) {
        return NULL;
    }
    display_present(pipe->display);
    if (camera != NULL && !trace_frame(pipe->trace, pipe->model, camera, now, error)) {
        return NULL;
    }
    return wish;
}
