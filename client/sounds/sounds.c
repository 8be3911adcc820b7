#include "sounds/sounds.h"

#include "sounds/bodies.h"
#include "sounds/deeds.h"
#include "sounds/fanfares.h"
#include "sounds/laps.h"

#define LONGEST_FRAME 0.1 // seconds

struct Sounds {
    const Model *model;
    Bus *bus;
    Speaker speaker;
    Listener listener;
    Bodies bodies;
    Fanfares fanfares;
    Noises noises; // wait for this frame's ears
    Seconds now;
};

static void play_on_audio(void *context, Cue cue) {
    audio_play(context, cue);
}

Speaker speaker_of_audio(Audio *audio) {
    return (Speaker){play_on_audio, audio};
}

static void on_event(void *context, const Notice *notice) {
    Sounds *sounds = context;
    if (sounds->model->state == CONNECTION_PLAYING) {
        deeds_hear(sounds->model, &notice->event, &sounds->noises);
        bodies_hear(&sounds->bodies, sounds->model, &notice->event, &sounds->noises);
        fanfares_hear(sounds->model, &notice->event, &sounds->noises);
        laps_hear(sounds->model, notice, &sounds->noises);
    }
}

static void on_pace(void *context, const Notice *notice) {
    Sounds *sounds = context;
    if (sounds->model->state == CONNECTION_PLAYING) {
        laps_hear(sounds->model, notice, &sounds->noises);
    }
}

static void on_chat(void *context, const Notice *notice) {
    const Speaker *speaker = &((Sounds *)context)->speaker;
    // The server's own lines are frequent, and seldom urgent.
    const float gain = notice->chat.from != NOBODY ? 1 : 0.35F;
    speaker->play(speaker->context,
                  (Cue){.sound = SOUND_CHAT, .fader = FADER_INTERFACE, .gain = gain});
}

Sounds *sounds_create(const Model *model, Bus *bus, Speaker speaker) {
    Sounds *sounds = NEW(Sounds);
    sounds->model = model;
    sounds->bus = bus;
    sounds->speaker = speaker;
    sounds->listener = (Listener){.context = sounds};
    for (int32_t kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        bus_subscribe(bus, &sounds->listener, SCOPE_ANY, kind, on_event);
    }
    bus_subscribe(bus, &sounds->listener, SCOPE_ANY, NOTICE_PACE, on_pace);
    bus_subscribe_once_per_frame(bus, &sounds->listener, SCOPE_GLOBAL, NOTICE_CHAT, on_chat);
    return sounds;
}

void sounds_destroy(Sounds *sounds) {
    if (sounds != NULL) {
        bus_detach(sounds->bus, &sounds->listener);
        free(sounds->noises.items);
    }
    free(sounds);
}

static void play_noises(const Sounds *sounds, const Ears *ears) {
    for (int32_t i = 0; i < sounds->noises.count; i++) {
        const Cue cue = hearing_cue(sounds->model, ears, &sounds->noises.items[i]);
        if (cue.gain > 0) {
            sounds->speaker.play(sounds->speaker.context, cue);
        }
    }
}

void sounds_update(Sounds *sounds, const Ears *ears, Seconds now) {
    const float dt = (float)MIN(now - sounds->now, LONGEST_FRAME);
    sounds->now = now;
    if (sounds->model->state == CONNECTION_PLAYING) {
        bodies_update(&sounds->bodies, sounds->model, now, dt, &sounds->noises);
        fanfares_update(&sounds->fanfares, sounds->model, &sounds->noises);
        play_noises(sounds, ears);
    } else {
        sounds->fanfares = (Fanfares){0};
    }
    sounds->noises.count = 0;
}
