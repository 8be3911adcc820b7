// The game's slow steps, on a worker thread: starting a server with its map, opening a demo, and
// closing what a visit has open.
#pragma once

#include "client/app/active_session.h"

typedef struct Loader Loader;

// What a wish to play, host or watch has led to. The caller takes it over.
typedef struct {
    ActiveSession active; // ready for active_session_connect, if it has a host
    Demo *demo;
    Error error; // if there is neither
} LoadResult;

// The belongings are borrowed.
Loader *loader_create(const UserData *user_data);

// Waits until all is closed. Takes NULL.
void loader_destroy(Loader *loader);

// Takes the place of any load that is under way.
void loader_start(Loader *loader, const AppAction *wish);
void loader_cancel(Loader *loader);
bool loader_is_busy(const Loader *loader);

// Leaves the visit, and a zeroed one in its place.
void loader_close_session(Loader *loader, ActiveSession *active);

// Call each frame. Returns whether a load has ended.
bool loader_update(Loader *loader, LoadResult *loaded);
