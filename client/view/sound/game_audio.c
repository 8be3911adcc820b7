#include "client/view/sound/game_audio.h"

#include "shared/base/system_paths.h"

SoundList game_sound_list(void) {
#define SOUND_FILE(name, file) file,
    static const char *const FILES[SOUND_COUNT] = {SOUND_LIST(SOUND_FILE)};
#undef SOUND_FILE
    SoundList list = {.names = FILES, .count = SOUND_COUNT};
    path_of_shipped(list.folder, "assets/sounds");
    path_of_shipped(list.music_folder, "assets/music");
    return list;
}

Audio *game_audio_create(void) {
    const SoundList list = game_sound_list();
    return audio_create(&list);
}

void game_audio_play_interface(Audio *audio, Sound sound) {
    audio_play(audio,
               (SoundCue){.sound = (int32_t)sound, .group = VOLUME_GROUP_INTERFACE, .gain = 1});
}
