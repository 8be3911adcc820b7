// A frame: Events, Input, Simulation, Rendering, Sound. Each is given a pipe with just what it may
// touch. A link, session, match or sounds are NULL between visits, and a theatre unless a demo is
// being watched.
#pragma once

#include "client/app/frame_trace.h"
#include "client/platform/graphics/display.h"
#include "client/platform/input/gamepads.h"
#include "client/screens/menu/menu.h"
#include "client/view/sound/sound_view.h"
#include "shared/net/protocol/message_link.h"

typedef LIST(SDL_Event) DeviceEvents;

// Takes in all that has happened: messages for the session, and device events for Input.
typedef struct {
    MessageLink *link;
    Session *session;
    Display *display;
    Gamepads *gamepads;
    DeviceEvents *events; // replaced
    bool *unfocused;      // only an event sets it: without a window manager, none ever comes
} EventsPipe;

void events_run(const EventsPipe *pipe);

// Hands device events to the menu or to the match.
typedef struct {
    const DeviceEvents *events;
    LocalMatch *match;
    Menu *menu;
    Prefs *prefs;
    DemoViewer *viewer;
} InputPipe;

typedef struct {
    bool window, demo;
} Closings;

// Returns what the player has closed.
Closings input_run(const InputPipe *pipe);

// Brings the model and then the view to `now`, and sends what the server should know.
typedef struct {
    Session *session;
    MessageLink *link;
    LocalMatch *match;
    const Display *display;
    DemoViewer *viewer;
} SimulationPipe;

void simulation_run(const SimulationPipe *pipe, Seconds now);

// Prepares, draws and presents.
typedef struct {
    Display *display;
    const RenderAssets *art;
    LocalMatch *match; // NULL unless it is being played
    DemoViewer *viewer;
    Menu *menu;
    const Model *model; // of the match or the demo
    FrameTrace *trace;
    const char *screenshot; // where to save this frame; may be NULL
} RenderingPipe;

// The menu's controls run as they are drawn, so this gives the player's wish; NULL on failure.
const AppAction *rendering_run(const RenderingPipe *pipe, Seconds now, Error *error);

typedef struct {
    Audio *audio;
    SoundView *sound_view;
    const LocalMatch *match;
    const DemoViewer *viewer;
    const Menu *menu;
    AudioPrefs volumes;
} SoundPipe;

void sound_run(const SoundPipe *pipe, Seconds now);
