// The game's slow steps, on a worker thread: starting a server with its map, opening a demo, and
// closing what a visit has open.
#pragma once

#include "app/visit.h"

typedef struct Background Background;

// What a wish to play, host or watch has led to. The caller takes it over.
typedef struct {
    Visit visit; // ready for visit_dial, if it has a host
    Demo *demo;
    Error error; // if there is neither
} Loaded;

// The belongings are borrowed.
Background *background_create(const Belongings *belongings);

// Waits until all is closed. Takes NULL.
void background_destroy(Background *background);

// Takes the place of any load that is under way.
void background_load(Background *background, const Wish *wish);
void background_cancel(Background *background);
bool background_is_loading(const Background *background);

// Leaves the visit, and a zeroed one in its place.
void background_end_visit(Background *background, Visit *visit);

// Call each frame. Returns whether a load has ended.
bool background_update(Background *background, Loaded *loaded);
