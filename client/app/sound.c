#include "app/pipelines.h"

static Ears ears_of(const Match *match) {
    Vec2 positions[MAX_SEATS];
    Ears ears = {.count = match_listeners(match, positions)};
    for (int32_t i = 0; i < ears.count; i++) {
        ears.items[i] = (Place){(double)positions[i].x, (double)positions[i].y};
    }
    return ears;
}

void sound_run(const SoundPipe *pipe, Seconds now) {
    static const InterfaceSound SOUNDS[] = {[FEEL_HOVER] = UI_HOVER,
                                            [FEEL_CLICK] = UI_CLICK,
                                            [FEEL_BACK] = UI_BACK,
                                            [FEEL_ERROR] = UI_ERROR};
    // No sooner, or synthesis would compete with the first frame for the processor.
    audio_start(pipe->audio);
    const float effects = (float)pipe->volumes.effects / 100;
    audio_set_volumes(pipe->audio, (Volumes){.master = (float)pipe->volumes.master / 100,
                                             .effects = effects,
                                             .music = (float)pipe->volumes.music / 100,
                                             .interface = effects});
    audio_set_music(pipe->audio, pipe->match == NULL && pipe->theatre == NULL);
    if (menu_feel(pipe->menu) != FEEL_NOTHING) {
        audio_play_interface(pipe->audio, SOUNDS[menu_feel(pipe->menu)]);
    }
    if (pipe->match != NULL) {
        const Ears ears = ears_of(pipe->match);
        sounds_update(pipe->sounds, &ears, now);
    } else if (pipe->theatre != NULL) {
        const Vec2 centre = theatre_camera(pipe->theatre)->centre;
        const Ears ears = {.items = {{(double)centre.x, (double)centre.y}}, .count = 1};
        sounds_update(pipe->sounds, &ears, theatre_clock(pipe->theatre));
    }
}
