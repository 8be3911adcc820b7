// A frame: Events, Input, Simulation, Rendering. Each is given a pipe with just what it may touch.
#pragma once

#include "app/trace.h"
#include "graphics/display.h"
#include "input/pads.h"
#include "match/match.h"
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
} EventsPipe;

void events_run(const EventsPipe *pipe);

// Turns device events into intents, and hands each to whom it concerns.
typedef struct {
    const DeviceEvents *events;
    Match *match;
    Display *display;
} InputPipe;

// False once the player wants to quit.
bool input_run(const InputPipe *pipe);

// Brings the model and then the view to `now`, and sends what the server should know.
typedef struct {
    Session *session;
    Link *link;
    Match *match;
    Sounds *sounds;
    const Display *display;
} SimulationPipe;

void simulation_run(const SimulationPipe *pipe, Seconds now);

// Prepares, draws and presents.
typedef struct {
    Display *display;
    const Art *art;
    Match *match;
    const Model *model;
    Trace *trace;
    const char *screenshot; // where to save this frame; may be NULL
} RenderingPipe;

bool rendering_run(const RenderingPipe *pipe, Seconds now, Error *error);
