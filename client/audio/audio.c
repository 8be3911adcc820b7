#include "audio/audio.h"

#include "audio/mixer.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"

#include <SDL.h>

enum { DEVICE_FRAMES = 512 }; // 11 ms

struct Audio {
    SDL_AudioDeviceID device; // 0 if there is none; the rest is NULL until it has started
    Bank *bank;
    Mixer *mixer; // under the device's lock
};

static void fill(void *context, Uint8 *stream, int bytes) {
    const Audio *audio = context;
    mixer_render(audio->mixer, (PcmFrame *)stream, bytes / (int32_t)sizeof(PcmFrame));
}

static void ignore_alsa(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// With no sound card, ALSA prints a screenful that says less than SDL's one error. Returns the
// library, which must stay loaded until the device is open, or NULL if the system has none.
static void *hush_alsa(void) {
    void *library = SDL_LoadObject("libasound.so.2");
    if (library == NULL) {
        return NULL;
    }
    const union {
        void *address;
        int (*call)(void (*)(const char *, int, const char *, int, const char *, ...));
    } set_handler = {SDL_LoadFunction(library, "snd_lib_error_set_handler")};
    if (set_handler.call != NULL) {
        set_handler.call(ignore_alsa);
    }
    return library;
}

// The device starts paused. SDL converts if it wants another format.
static bool open_device(Audio *audio, Error *error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return FAIL(error, "%s", SDL_GetError());
    }
    const SDL_AudioSpec format = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 2,
                                  .samples = DEVICE_FRAMES,
                                  .callback = fill,
                                  .userdata = audio};
    audio->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (audio->device == 0) {
        error_set(error, "%s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return audio->device != 0;
}

Audio *audio_create(void) {
    Audio *audio = NEW(Audio);
    Error error;
    void *alsa = hush_alsa();
    const bool opened = open_device(audio, &error);
    SDL_UnloadObject(alsa);
    if (!opened) {
        log_info("playing without sound: %s", error.text);
    }
    return audio;
}

void audio_start(Audio *audio) {
    if (audio->device == 0 || audio->mixer != NULL) {
        return;
    }
    char folder[PATH_SIZE];
    path_of_shipped(folder, "assets/sounds");
    audio->bank = bank_create(folder);
    audio->mixer = mixer_create(audio->bank);
    SDL_PauseAudioDevice(audio->device, 0);
}

void audio_destroy(Audio *audio) {
    if (audio != NULL && audio->device != 0) {
        SDL_CloseAudioDevice(audio->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    if (audio != NULL && audio->mixer != NULL) {
        mixer_destroy(audio->mixer);
        bank_destroy(audio->bank);
    }
    free(audio);
}

bool audio_ready(const Audio *audio) {
    return audio->mixer != NULL && bank_finished(audio->bank);
}

void audio_set_volumes(Audio *audio, Volumes volumes) {
    if (audio->mixer != NULL) {
        SDL_LockAudioDevice(audio->device);
        mixer_set_volumes(audio->mixer, volumes);
        SDL_UnlockAudioDevice(audio->device);
    }
}

void audio_play(Audio *audio, Cue cue) {
    if (audio->mixer != NULL) {
        SDL_LockAudioDevice(audio->device);
        mixer_play(audio->mixer, cue);
        SDL_UnlockAudioDevice(audio->device);
    }
}

void audio_play_interface(Audio *audio, InterfaceSound sound) {
    static const Sound SOUNDS[] = {[UI_CLICK] = SOUND_CLICK,
                                   [UI_HOVER] = SOUND_HOVER,
                                   [UI_BACK] = SOUND_BACK,
                                   [UI_ERROR] = SOUND_ERROR};
    audio_play(audio, (Cue){.sound = SOUNDS[sound], .fader = FADER_INTERFACE, .gain = 1});
}

void audio_set_music(Audio *audio, bool playing) {
    if (audio->mixer != NULL) {
        SDL_LockAudioDevice(audio->device);
        mixer_set_music(audio->mixer, playing);
        SDL_UnlockAudioDevice(audio->device);
    }
}
