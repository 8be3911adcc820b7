#include "app/pipelines.h"

bool rendering_run(const RenderingPipe *pipe, Seconds now, Error *error) {
    const Camera *camera = view_camera(pipe->view);
    font_prepare(pipe->art->font);
    figures_prepare(pipe->art->figures, camera_scaling_factor(camera));
    if (!view_prepare(pipe->view, error)) {
        return false;
    }
    view_draw(pipe->view);
    if (pipe->screenshot != NULL && !display_screenshot(pipe->display, pipe->screenshot, error)) {
        return false;
    }
    display_present(pipe->display);
    return trace_frame(pipe->trace, pipe->model, camera, now, error);
}
