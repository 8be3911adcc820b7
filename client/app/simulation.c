#include "client/app/pipelines.h"

void simulation_run(const SimulationPipe *pipe, Seconds now) {
    const Rect area = display_area(pipe->display);
    const float pixels_per_point = display_pixels_per_point(pipe->display);
    if (pipe->session != NULL) {
        session_update(pipe->session, now);
        message_link_flush(pipe->link);
        local_match_update(pipe->match, area, pixels_per_point, now);
    } else if (pipe->viewer != NULL) {
        demo_viewer_update(pipe->viewer, area, pixels_per_point, now);
    }
}
