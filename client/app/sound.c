#include "client/app/pipelines.h"

static ListenerPositions ears_of(const LocalMatch *match) {
    Vec2 positions[MAX_SEATS];
    ListenerPositions listeners = {.count = local_match_listeners(match, positions)};
    for (int32_t i = 0; i < listeners.count; i++) {
        listeners.items[i] = (Vec2d){(double)positions[i].x, (double)positions[i].y};
    }
    return listeners;
}

void sound_run(const SoundPipe *pipe, Seconds now) {
    static const InterfaceSound SOUNDS[] = {[UI_SOUND_HOVER] = UI_HOVER,
                                            [UI_SOUND_CLICK] = UI_CLICK,
                                            [UI_SOUND_BACK] = UI_BACK,
                                            [UI_SOUND_ERROR] = UI_ERROR};
    // No sooner, or synthesis would compete with the first frame for the processor.
    audio_start(pipe->audio);
    const float effects = (float)pipe->volumes.effects / 100;
    audio_set_volumes(pipe->audio, (Volumes){.master = (float)pipe->volumes.master / 100,
                                             .effects = effects,
                                             .music = (float)pipe->volumes.music / 100,
                                             .interface = effects});
    audio_set_music(pipe->audio, pipe->match == NULL && pipe->viewer == NULL);
    if (menu_feel(pipe->menu) != UI_SOUND_NONE) {
        audio_play_interface(pipe->audio, SOUNDS[menu_feel(pipe->menu)]);
    }
    if (pipe->match != NULL) {
        const ListenerPositions listeners = ears_of(pipe->match);
        sound_view_update(pipe->sound_view, &listeners, now);
    } else if (pipe->viewer != NULL) {
        const Vec2 centre = demo_viewer_camera(pipe->viewer)->centre;
        const ListenerPositions listeners = {.items = {{(double)centre.x, (double)centre.y}},
                                             .count = 1};
        sound_view_update(pipe->sound_view, &listeners, demo_viewer_clock(pipe->viewer));
    }
}
