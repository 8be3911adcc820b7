// A frame: Events, Input, Simulation, Rendering. Each is given a pipe with just what it may touch.
#pragma once

#include "app/trace.h"
#include "graphics/display.h"
#include "input/capture.h"
#include "net/link.h"
#include "view/view.h"

enum { DESK_SEAT = 0 }; // the seat of the keyboard and mouse

typedef LIST(SDL_Event) DeviceEvents;

// Takes in all that has happened: messages for the session, and device events for Input.
typedef struct {
    Link *link;
    Session *session;
    Display *display;
    DeviceEvents *events; // replaced
} EventsPipe;

void events_run(const EventsPipe *pipe);

// Turns device events into intents, and hands each to whom it concerns.
typedef struct {
    const DeviceEvents *events;
    Desk *desk;
    Capture *capture;
    Session *session;
    View *view;
    Display *display;
} InputPipe;

// False once the player wants to quit.
bool input_run(const InputPipe *pipe);

// Brings the model and then the view to `now`, and sends what the server should know.
typedef struct {
    Session *session;
    Link *link;
    View *view;
    Surroundings surroundings;
} SimulationPipe;

void simulation_run(const SimulationPipe *pipe, Seconds now);

// Prepares, draws and presents.
typedef struct {
    Display *display;
    const Art *art;
    View *view;
    const Model *model;
    Trace *trace;
    const char *screenshot; // where to save this frame; may be NULL
} RenderingPipe;

bool rendering_run(const RenderingPipe *pipe, Seconds now, Error *error);
