#include "client/app/pipelines.h"

const AppAction *rendering_run(const RenderingPipe *pipe, Seconds now, Error *error) {
    font_update(pipe->art->font);
    if ((pipe->match != NULL && !local_match_prepare(pipe->match, error)) ||
        (pipe->viewer != NULL && !demo_viewer_prepare(pipe->viewer, error))) {
        return NULL;
    }
    menu_prepare(pipe->menu, display_area(pipe->display), display_pixels_per_point(pipe->display),
                 now);
    const Camera *camera = NULL;
    if (pipe->match != NULL) {
        local_match_draw(pipe->match);
        camera = local_match_camera(pipe->match);
    } else if (pipe->viewer != NULL) {
        demo_viewer_draw(pipe->viewer);
        camera = demo_viewer_camera(pipe->viewer);
    }
    const AppAction *wish = menu_run(pipe->menu);
    if (pipe->screenshot != NULL && !display_screenshot(pipe->display, pipe->screenshot, error)) {
        return NULL;
    }
    display_present(pipe->display);
    if (camera != NULL && !frame_trace_write(pipe->trace, pipe->model, camera, now, error)) {
        return NULL;
    }
    return wish;
}
