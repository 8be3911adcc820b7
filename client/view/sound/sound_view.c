#include "client/view/sound/sound_view.h"

#include "client/view/sound/event_sounds.h"
#include "client/view/sound/match_sounds.h"
#include "client/view/sound/race_sounds.h"
#include "client/view/sound/tee_sounds.h"

#define LONGEST_FRAME 0.1 // seconds

struct SoundView {
    const Model *model;
    EventBus *bus;
    CueSink sink;
    Listener listener;
    TeeSounds tee_sounds;
    MatchSounds match_sounds;
    SoundSources sources; // wait for this frame's ears
    Seconds now;
};

static void play_on_audio(void *context, SoundCue cue) {
    audio_play(context, cue);
}

CueSink cue_sink_of_audio(Audio *audio) {
    return (CueSink){play_on_audio, audio};
}

static void on_event(void *context, const ModelEvent *model_event) {
    SoundView *sound_view = context;
    if (sound_view->model->state == CONNECTION_PLAYING) {
        event_sounds_on_event(sound_view->model, &model_event->event, &sound_view->sources);
        tee_sounds_on_event(&sound_view->tee_sounds, sound_view->model, &model_event->event,
                            &sound_view->sources);
        match_sounds_on_event(sound_view->model, &model_event->event, &sound_view->sources);
        race_sounds_on_event(sound_view->model, model_event, &sound_view->sources);
    }
}

static void on_pace(void *context, const ModelEvent *model_event) {
    SoundView *sound_view = context;
    if (sound_view->model->state == CONNECTION_PLAYING) {
        race_sounds_on_event(sound_view->model, model_event, &sound_view->sources);
    }
}

static void on_chat(void *context, const ModelEvent *model_event) {
    const CueSink *sink = &((SoundView *)context)->sink;
    // The server's own lines are frequent, and seldom urgent.
    const float gain = model_event->chat.from != NOBODY ? 1 : 0.35F;
    sink->play(sink->context,
               (SoundCue){.sound = SOUND_CHAT, .group = VOLUME_GROUP_INTERFACE, .gain = gain});
}

SoundView *sound_view_create(const Model *model, EventBus *bus, CueSink sink) {
    SoundView *sound_view = NEW(SoundView);
    sound_view->model = model;
    sound_view->bus = bus;
    sound_view->sink = sink;
    sound_view->listener = (Listener){.context = sound_view};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_bus_subscribe(bus, &sound_view->listener, SCOPE_ANY, kind, on_event);
    }
    event_bus_subscribe(bus, &sound_view->listener, SCOPE_ANY, MODEL_EVENT_SPLIT, on_pace);
    event_bus_subscribe_once_per_frame(bus, &sound_view->listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT,
                                       on_chat);
    return sound_view;
}

void sound_view_destroy(SoundView *sound_view) {
    if (sound_view != NULL) {
        event_bus_detach(sound_view->bus, &sound_view->listener);
        free(sound_view->sources.items);
    }
    free(sound_view);
}

static void play_noises(const SoundView *sound_view, const ListenerPositions *listeners) {
    for (int32_t i = 0; i < sound_view->sources.count; i++) {
        const SoundCue cue =
            spatial_audio_cue(sound_view->model, listeners, &sound_view->sources.items[i]);
        if (cue.gain > 0) {
            sound_view->sink.play(sound_view->sink.context, cue);
        }
    }
}

void sound_view_update(SoundView *sound_view, const ListenerPositions *listeners, Seconds now) {
    const float dt = (float)MIN(now - sound_view->now, LONGEST_FRAME);
    sound_view->now = now;
    if (sound_view->model->state == CONNECTION_PLAYING) {
        tee_sounds_update(&sound_view->tee_sounds, sound_view->model, now, dt,
                          &sound_view->sources);
        match_sounds_update(&sound_view->match_sounds, sound_view->model, &sound_view->sources);
        play_noises(sound_view, listeners);
    } else {
        sound_view->match_sounds = (MatchSounds){0};
    }
    sound_view->sources.count = 0;
}
