// All that one seat sees, in one viewport. It reads the model and hears the bus, and changes
// neither. Split screen is several of them.
#pragma once

#include "race/racing.h"
#include "view/art.h"
#include "view/journal.h"
#include "view/surroundings.h"

typedef struct View View;

// Everything is borrowed, and must outlive the view.
typedef struct {
    Art art;
    const Model *model;
    Bus *bus;
    const Prefs *prefs;
    int32_t seat;
    const Racing *racing; // may be NULL
} ViewSetup;

View *view_create(const ViewSetup *setup);
void view_destroy(View *view);

// From now on it is that seat's view.
void view_set_seat(View *view, int32_t seat);

// Takes a press that is meant for a spectator's camera, and ignores any other.
void view_obey(View *view, Action action);

// By so many world units, if it is free.
void view_move_camera(View *view, Vec2 way);

// Each frame, in this order, after session_update. Preparing makes textures, and fails only if the
// shipped scenery is broken; drawing only draws.
void view_update(View *view, const Surroundings *surroundings, Seconds now);
bool view_prepare(View *view, Error *error);
void view_draw(const View *view);

// It lasts as long as the view.
Journal *view_journal(View *view);

// These hold from one view_update to the next.
const Camera *view_camera(const View *view);
Gaze view_gaze(const View *view);
bool view_shows_scoreboard(const View *view);
bool view_shows_race(const View *view);
Pen view_pen(const View *view);
Rect view_chat_field(const View *view); // in pixels
