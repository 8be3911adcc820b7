// One frame of the game: Events, Input, Simulation and Rendering, each over the stack of screens.
#pragma once

#include "client/app/file_drop.h"
#include "client/app/frame_trace.h"
#include "client/app/music_choice.h"
#include "client/app/navigation.h"
#include "client/app/screenshots.h"
#include "client/platform/graphics/display.h"
#include "client/platform/input/gamepads.h"

// Fill in the first three, which are borrowed, and zero the rest.
typedef struct {
    Navigation *navigation;
    Display *display;
    Gamepads *gamepads;

    FileDrop drop;
    Screenshots screenshots;
    MusicChoice music;
    bool takes_screenshot; // of this frame
    DeviceEvents events;   // this frame's
    bool unfocused;        // only an event sets it: without a window manager, none ever comes
} Frame;

void frame_release(Frame *frame);

// Takes in all that has happened: messages, device events and finished loads.
bool frame_events(Frame *frame, Seconds now, Error *error);

// Gives the device events to the top screen. Returns whether the player has asked to quit.
bool frame_input(Frame *frame, Seconds now);

// Brings the model and then the views and sounds to `now`, and sends what the server should know.
void frame_simulation(Frame *frame, bool is_for_screenshot, Seconds now);

// Draws and presents. `screenshot` is where to save this frame, or NULL.
bool frame_rendering(Frame *frame, const char *screenshot, Error *error);

// Writes the line for the match or the demo that was drawn, if one was.
bool frame_write_trace(const Frame *frame, FrameTrace *trace, Seconds now, Error *error);
