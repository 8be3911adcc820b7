// The route editor's position in time, and playback from there.
#pragma once

#include "client/model/route/route.h"

enum { SPEED_COUNT = 4 };

typedef struct {
    int32_t step;   // how many steps have been simulated
    float fraction; // of a step, carried over between frames
    bool playing;
    int32_t slowdown; // the speed is halved this many times
    bool moved;       // set by each seek, for the panes to scroll to it
} Playhead;

void playhead_seek(Playhead *playhead, const Route *route, int32_t step);
void playhead_advance(Playhead *playhead, const Route *route, float steps);

// Playing from the end starts again.
void playhead_toggle(Playhead *playhead, const Route *route);

// Call once a frame. Playback stops at the route's end.
void playhead_update(Playhead *playhead, const Route *route, float dt);
