#include "app/pipelines.h"

void simulation_run(const SimulationPipe *pipe, Seconds now) {
    session_update(pipe->session, now);
    link_flush(pipe->link);
    view_update(pipe->view, &pipe->surroundings, now);
    session_set_gaze(pipe->session, DESK_SEAT, view_gaze(pipe->view));
    session_want_statistics(pipe->session, view_shows_scoreboard(pipe->view));
}
