#include "app/pipelines.h"

void simulation_run(const SimulationPipe *pipe, Seconds now) {
    session_update(pipe->session, now);
    link_flush(pipe->link);
    match_update(pipe->match, display_area(pipe->display), display_pixels_per_point(pipe->display),
                 now);
}
