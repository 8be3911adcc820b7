#include "app/pipelines.h"

bool rendering_run(const RenderingPipe *pipe, Seconds now, Error *error) {
    const Camera *camera = match_camera(pipe->match);
    font_prepare(pipe->art->font);
    if (!match_prepare(pipe->match, error)) {
        return false;
    }
    match_draw(pipe->match);
    if (pipe->screenshot != NULL && !display_screenshot(pipe->display, pipe->screenshot, error)) {
        return false;
    }
    display_present(pipe->display);
    return trace_frame(pipe->trace, pipe->model, camera, now, error);
}
