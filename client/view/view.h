// All that one seat sees, in one viewport. It reads the model and hears the bus, and changes
// neither. Split screen is several of them.
#pragma once

#include "input/desk.h"
#include "view/art.h"

typedef struct View View;

// Everything is borrowed, and must outlive the view.
typedef struct {
    Art art;
    const Model *model;
    Bus *bus;
    int32_t seat;
    const char *destination; // the server's address, to show until the seat is in the match
} ViewSetup;

// The window and the player's hands, as they are in this frame.
typedef struct {
    Rect viewport; // in pixels
    float pixels_per_point;
    const Desk *desk;
} Surroundings;

View *view_create(const ViewSetup *setup);
void view_destroy(View *view);

// Takes what is meant for a spectator's camera, and ignores any other intent.
void view_obey(View *view, const Intent *intent);

// Each frame, in this order, after session_update. Preparing makes textures, and fails only if the
// shipped scenery is broken; drawing only draws.
void view_update(View *view, const Surroundings *surroundings, Seconds now);
bool view_prepare(View *view, Error *error);
void view_draw(const View *view);

// These hold from one view_update to the next.
const Camera *view_camera(const View *view);
Gaze view_gaze(const View *view);
bool view_shows_scoreboard(const View *view);
