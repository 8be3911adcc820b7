#include "app/pipelines.h"

void simulation_run(const SimulationPipe *pipe, Seconds now) {
    const Rect area = display_area(pipe->display);
    const float pixels_per_point = display_pixels_per_point(pipe->display);
    if (pipe->session != NULL) {
        session_update(pipe->session, now);
        link_flush(pipe->link);
        match_update(pipe->match, area, pixels_per_point, now);
    } else if (pipe->theatre != NULL) {
        theatre_update(pipe->theatre, area, pixels_per_point, now);
    }
}
