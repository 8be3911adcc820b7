#include "client/screens/route_editor/playhead.h"

void playhead_seek(Playhead *playhead, const Route *route, int32_t step) {
    const int32_t span = route_span(route);
    playhead->step = CLAMP(step, 0, span);
    playhead->moved = true;
}

void playhead_advance(Playhead *playhead, const Route *route, float steps) {
    playhead->fraction += steps;
    const int32_t whole = (int32_t)playhead->fraction;
    playhead->fraction -= (float)whole;
    playhead_seek(playhead, route, playhead->step + whole);
}

void playhead_toggle(Playhead *playhead, const Route *route) {
    playhead->playing = !playhead->playing;
    if (playhead->playing && playhead->step >= route_steps(route)) {
        playhead_seek(playhead, route, 0);
    }
}

void playhead_update(Playhead *playhead, const Route *route, float dt) {
    if (!playhead->playing) {
        return;
    }
    playhead_advance(playhead, route, dt * STEPS_PER_SECOND / (float)(1 << playhead->slowdown));
    if (playhead->step >= route_steps(route)) {
        playhead->step = route_steps(route);
        playhead->playing = false;
    }
}
