#include "app/pipelines.h"

static Ears ears_of(const Match *match) {
    Vec2 positions[MAX_SEATS];
    Ears ears = {.count = match_listeners(match, positions)};
    for (int32_t i = 0; i < ears.count; i++) {
        ears.items[i] = (Place){(double)positions[i].x, (double)positions[i].y};
    }
    return ears;
}

void simulation_run(const SimulationPipe *pipe, Seconds now) {
    session_update(pipe->session, now);
    link_flush(pipe->link);
    match_update(pipe->match, display_area(pipe->display), display_pixels_per_point(pipe->display),
                 now);
    const Ears ears = ears_of(pipe->match);
    sounds_update(pipe->sounds, &ears, now);
}
