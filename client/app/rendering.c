#include "app/pipelines.h"

const Wish *rendering_run(const RenderingPipe *pipe, Seconds now, Error *error) {
    font_prepare(pipe->art->font);
    if (pipe->match != NULL && !match_prepare(pipe->match, error)) {
        return NULL;
    }
    menu_prepare(pipe->menu, display_area(pipe->display), display_pixels_per_point(pipe->display),
                 now);
    if (pipe->match != NULL) {
        match_draw(pipe->match);
    }
    const Wish *wish = menu_run(pipe->menu);
    if (pipe->screenshot != NULL && !display_screenshot(pipe->display, pipe->screenshot, error)) {
        return NULL;
    }
    display_present(pipe->display);
    if (pipe->match != NULL &&
        !trace_frame(pipe->trace, pipe->model, match_camera(pipe->match), now, error)) {
        return NULL;
    }
    return wish;
}
