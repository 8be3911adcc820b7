// A demo as the person at this screen watches it: the view, and the keys and pad that steer it.
#pragma once

#include "base/error.h"
#include "graphics/camera.h"
#include "prefs/prefs.h"
#include "session/screening.h"
#include "view/art.h"

#include <SDL_events.h>

#define THEATRE_BAR 104.0F // the height, in the screen's pen units, that is left for controls
#define THEATRE_SKIP 5.0   // seconds

typedef struct Theatre Theatre;

// Everything is borrowed, and must outlive the theatre. Create it before the screening's first
// update.
Theatre *theatre_create(Screening *screening, const Art *art, Prefs *prefs);
void theatre_destroy(Theatre *theatre);

// --- Each frame, in this order, as for a match

// Returns whether the viewer wants to leave.
bool theatre_input(Theatre *theatre, const SDL_Event *events, int32_t count);

// Updates the screening too.
void theatre_update(Theatre *theatre, Rect area, float pixels_per_point, Seconds now);
bool theatre_prepare(Theatre *theatre, Error *error);
void theatre_draw(const Theatre *theatre);

const Camera *theatre_camera(const Theatre *theatre);
Seconds theatre_clock(const Theatre *theatre); // as Progress has it

// --- For the bar

Screening *theatre_screening(Theatre *theatre);
bool theatre_shows_bar(const Theatre *theatre);
bool theatre_uses_pad(const Theatre *theatre);
