// A frame: Events, Input, Simulation, Rendering, Sound. Each is given a pipe with just what it may
// touch. A link, session, match or sounds are NULL between visits, and a theatre unless a demo is
// being watched.
#pragma once

#include "app/trace.h"
#include "graphics/display.h"
#include "input/pads.h"
#include "menu/menu.h"
#include "net/link.h"
#include "sounds/sounds.h"

typedef LIST(SDL_Event) DeviceEvents;

// Takes in all that has happened: messages for the session, and device events for Input.
typedef struct {
    Link *link;
    Session *session;
    Display *display;
    Pads *pads;
    DeviceEvents *events; // replaced
    bool *unfocused;      // only an event sets it: without a window manager, none ever comes
} EventsPipe;

void events_run(const EventsPipe *pipe);

// Hands device events to the menu or to the match.
typedef struct {
    const DeviceEvents *events;
    Match *match;
    Menu *menu;
    Prefs *prefs;
    Theatre *theatre;
} InputPipe;

typedef struct {
    bool window, demo;
} Closings;

// Returns what the player has closed.
Closings input_run(const InputPipe *pipe);

// Brings the model and then the view to `now`, and sends what the server should know.
typedef struct {
    Session *session;
    Link *link;
    Match *match;
    const Display *display;
    Theatre *theatre;
} SimulationPipe;

void simulation_run(const SimulationPipe *pipe, Seconds now);

// Prepares, draws and presents.
typedef struct {
    Display *display;
    const Art *art;
    Match *match; // NULL unless it is being played
    Theatre *theatre;
    Menu *menu;
    const Model *model; // of the match or the demo
    Trace *trace;
    const char *screenshot; // where to save this frame; may be NULL
} RenderingPipe;

// The menu's controls run as they are drawn, so this gives the player's wish; NULL on failure.
const Wish *rendering_run(const RenderingPipe *pipe, Seconds now, Error *error);

typedef struct {
    Audio *audio;
    Sounds *sounds;
    const Match *match;
    const Theatre *theatre;
    const Menu *menu;
    AudioPrefs volumes;
} SoundPipe;

void sound_run(const SoundPipe *pipe, Seconds now);
