#include "client/view/sound/sound_view.h"

#include "client/view/sound/event_sounds.h"
#include "client/view/sound/kill_sounds.h"
#include "client/view/sound/match_sounds.h"
#include "client/view/sound/race_sounds.h"
#include "client/view/sound/tee_sounds.h"
#include "client/view/sound/turret_sounds.h"

#define LONGEST_FRAME 0.1 // seconds

struct SoundView {
    const Model *model;
    EventBus *bus;
    CueSink sink;
    Listener listener;
    TeeSounds tee_sounds;
    MatchSounds match_sounds;
    KillTracker kills;
    TurretSounds turret_sounds;
    SoundSources sources; // queued until this frame's listener positions are known
    Seconds now;
};

static void play_on_audio(void *context, SoundCue cue) {
    audio_play(context, cue);
}

static void stop_on_audio(void *context, const struct SoundVariants *samples) {
    audio_stop(context, samples);
}

CueSink cue_sink_of_audio(Audio *audio) {
    return audio != NULL ? (CueSink){play_on_audio, audio, stop_on_audio} : (CueSink){0};
}

static void on_event(void *context, const ModelEvent *model_event) {
    SoundView *view = context;
    if (view->model->state == CONNECTION_PLAYING) {
        event_sounds_on_event(view->model, &model_event->event, &view->sources);
        tee_sounds_on_event(&view->tee_sounds, view->model, &model_event->event, &view->sources);
        kill_sounds_on_event(&view->kills, view->model, &model_event->event, &view->sources);
        match_sounds_on_event(view->model, &model_event->event, &view->sources);
        race_sounds_on_event(view->model, model_event, &view->sources);
    }
}

static void on_split(void *context, const ModelEvent *model_event) {
    SoundView *view = context;
    if (view->model->state == CONNECTION_PLAYING) {
        race_sounds_on_event(view->model, model_event, &view->sources);
    }
}

static void on_time_jump(void *context, const ModelEvent *model_event) {
    (void)model_event;
    ((SoundView *)context)->kills = (KillTracker){0};
}

static void on_chat(void *context, const ModelEvent *model_event) {
    const CueSink *sink = &((SoundView *)context)->sink;
    // The server's own lines are frequent, and seldom urgent.
    const float gain = model_event->chat.from != NOBODY ? 1 : 0.35F;
    sink->play(sink->context,
               (SoundCue){.sound = SOUND_CHAT, .group = VOLUME_GROUP_INTERFACE, .gain = gain});
}

SoundView *sound_view_create(const Model *model, EventBus *bus, CueSink sink) {
    SoundView *view = NEW(SoundView);
    view->model = model;
    view->bus = bus;
    view->sink = sink;
    view->listener = (Listener){.context = view};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        event_bus_subscribe(bus, &view->listener, SCOPE_ANY, kind, on_event);
    }
    event_bus_subscribe(bus, &view->listener, SCOPE_ANY, MODEL_EVENT_SPLIT, on_split);
    event_bus_subscribe(bus, &view->listener, SCOPE_GLOBAL, MODEL_EVENT_SEEK, on_time_jump);
    event_bus_subscribe(bus, &view->listener, SCOPE_GLOBAL, MODEL_EVENT_MAP, on_time_jump);
    event_bus_subscribe_once_per_frame(bus, &view->listener, SCOPE_GLOBAL, MODEL_EVENT_CHAT,
                                       on_chat);
    return view;
}

void sound_view_destroy(SoundView *view) {
    if (view != NULL) {
        event_bus_detach(view->bus, &view->listener);
        free(view->sources.items);
    }
    free(view);
}

static void play_sources(const SoundView *view, const ListenerPositions *listeners) {
    for (int32_t i = 0; i < view->sources.count; i++) {
        const SoundCue cue = spatial_audio_cue(view->model, listeners, &view->sources.items[i]);
        if (cue.gain > 0) {
            view->sink.play(view->sink.context, cue);
        }
    }
}

void sound_view_update(SoundView *view, const ListenerPositions *listeners, Seconds now) {
    const float dt = (float)MIN(now - view->now, LONGEST_FRAME);
    view->now = now;
    if (view->model->state == CONNECTION_PLAYING) {
        tee_sounds_update(&view->tee_sounds, view->model, now, dt, &view->sources);
        match_sounds_update(&view->match_sounds, view->model, &view->sources);
        turret_sounds_update(&view->turret_sounds, view->model, &view->sources);
        play_sources(view, listeners);
    } else {
        view->match_sounds = (MatchSounds){0};
    }
    view->sources.count = 0;
}
