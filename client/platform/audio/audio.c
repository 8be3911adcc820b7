#include "client/platform/audio/audio.h"

#include "client/platform/audio/mixer.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/thread.h"

#include <SDL.h>
#include <stdatomic.h>

enum { DEVICE_FRAMES = 512 }; // 11 ms

static const Seconds CHECK_INTERVAL = 0.25;
static const Seconds RETRY_INTERVAL = 1;

struct Audio {
    SoundList sounds;
    Thread *thread; // opening and closing a device can take seconds
    Wakeup *stop;
    SoundBank *bank; // these three are made before `playing` is first set
    MusicPlayer *music;
    Mixer *mixer;
    Mutex *lock; // guards the mixer's state
    atomic_bool has_mixer, playing;
};

static void fill_device_buffer(void *context, Uint8 *stream, int bytes) {
    const Audio *audio = context;
    mutex_lock(audio->lock);
    mixer_render(audio->mixer, (PcmFrame *)stream, bytes / (int32_t)sizeof(PcmFrame));
    mutex_unlock(audio->lock);
}

static void ignore_alsa(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// With no sound card, ALSA prints many errors that add nothing to SDL's. Returns the library, which
// must stay loaded until the device is open, or NULL if the system has none.
static void *silence_alsa_errors(void) {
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

// The device starts paused. SDL converts if it wants another format. The subsystem is restarted
// each time, because a sound server that has restarted needs a new connection. Returns 0 on
// failure.
static SDL_AudioDeviceID open_device(Audio *audio, Error *error) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        error_set(error, "%s", SDL_GetError());
        return 0;
    }
    const SDL_AudioSpec format = {.freq = SAMPLE_RATE,
                                  .format = AUDIO_S16SYS,
                                  .channels = 2,
                                  .samples = DEVICE_FRAMES,
                                  .callback = fill_device_buffer,
                                  .userdata = audio};
    const SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    if (device == 0) {
        error_set(error, "%s", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return device;
}

// Returns false if the thread is to stop.
static bool sleep_for(const Audio *audio, Seconds time) {
    return !wakeup_wait(audio->stop, NO_SOCKET, clock_now() + time);
}

// Plays until the device is lost, and closes it. Returns false if the thread is to stop. A device
// that fails at once leaves *silent set, so that it is not reported at each try.
static bool play_on(Audio *audio, SDL_AudioDeviceID device, bool *silent) {
    if (audio->mixer == NULL) {
        audio->bank = sound_bank_create(&audio->sounds);
        audio->music = music_player_create(audio->sounds.music_folder, "music");
        audio->mixer = mixer_create(audio->bank, audio->music);
    }
    audio->has_mixer = true;
    audio->playing = true;
    SDL_PauseAudioDevice(device, 0);
    bool running = sleep_for(audio, CHECK_INTERVAL);
    while (running && SDL_GetAudioDeviceStatus(device) == SDL_AUDIO_PLAYING) {
        if (*silent) {
            log_info("sound is back");
            *silent = false;
        }
        running = sleep_for(audio, CHECK_INTERVAL);
    }
    audio->playing = false;
    SDL_CloseAudioDevice(device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return running;
}

static void keep_device_open(void *context) {
    Audio *audio = context;
    void *alsa = silence_alsa_errors();
    bool silent = false; // the player has been told that there is no sound
    do {
        Error error = {"the device was lost"};
        const SDL_AudioDeviceID device = open_device(audio, &error);
        if (device != 0 && !play_on(audio, device, &silent)) {
            break;
        }
        if (!silent) {
            log_write_alert(LOG_INFO, "playing without sound: %s", error.text);
            silent = true;
        }
    } while (sleep_for(audio, RETRY_INTERVAL));
    SDL_UnloadObject(alsa);
    SDL_TLSCleanup(); // SDL frees its error buffer by itself only on threads that it started
}

Audio *audio_create(const SoundList *sounds) {
    Audio *audio = NEW(Audio);
    audio->sounds = *sounds;
    audio->stop = wakeup_create();
    audio->lock = mutex_create();
    return audio;
}

void audio_start(Audio *audio) {
    if (audio->thread == NULL) {
        audio->thread = thread_start("sound device", keep_device_open, audio);
    }
}

void audio_destroy(Audio *audio) {
    if (audio == NULL) {
        return;
    }
    if (audio->thread != NULL) {
        wakeup_signal(audio->stop);
        thread_join(audio->thread);
    }
    if (audio->mixer != NULL) {
        mixer_destroy(audio->mixer);
        music_player_destroy(audio->music);
        sound_bank_destroy(audio->bank);
    }
    mutex_destroy(audio->lock);
    wakeup_destroy(audio->stop);
    free(audio);
}

bool audio_ready(const Audio *audio) {
    return audio->playing && sound_bank_finished(audio->bank);
}

void audio_set_volumes(Audio *audio, Volumes volumes) {
    if (audio->playing) {
        mutex_lock(audio->lock);
        mixer_set_volumes(audio->mixer, volumes);
        mutex_unlock(audio->lock);
    }
}

void audio_play(Audio *audio, SoundCue cue) {
    if (audio->playing) {
        mutex_lock(audio->lock);
        mixer_play(audio->mixer, cue);
        mutex_unlock(audio->lock);
    }
}

void audio_stop(Audio *audio, const SoundVariants *samples) {
    // Even without a device: its voices play on when there is one again.
    if (audio->has_mixer) {
        mutex_lock(audio->lock);
        mixer_stop(audio->mixer, samples);
        mutex_unlock(audio->lock);
    }
}

void audio_set_music(Audio *audio, const MusicCue *cue) {
    // Effects are synthesised first.
    if (audio_ready(audio)) {
        mutex_lock(audio->lock);
        mixer_set_music(audio->mixer, cue);
        mutex_unlock(audio->lock);
    }
}
