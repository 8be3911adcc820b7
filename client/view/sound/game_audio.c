#include "client/view/sound/game_audio.h"

Audio *game_audio_create(void) {
    return audio_create();
}

void game_audio_play_interface(Audio *audio, Sound sound) {
    audio_play(audio, (SoundCue){.sound = sound, .group = VOLUME_GROUP_INTERFACE, .gain = 1});
}
