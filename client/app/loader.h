// The game's slow steps, on a worker thread: starting a server with its map, opening a demo or a
// run, and closing what a session has open.
#pragma once

#include "client/app/active_session.h"
#include "shared/base/path.h"
#include "shared/replay/demo/demo_reader.h"

typedef struct Loader Loader;

typedef struct {
    AppAction action;             // APP_PLAY, APP_HOST, APP_WATCH_DEMO or APP_EDIT_RUN
    RunSource run;                // for the last; the loader takes it over
    char fallback_map[PATH_SIZE]; // another version of that run's map; may be empty
} LoadRequest;

// The caller takes it over.
typedef struct {
    ActiveSession active; // ready for active_session_connect, if it has a host
    Demo *demo;
    Run *run;
    Map *map;    // the run's; may be NULL
    Error error; // if there is no host, demo or run
} LoadResult;

// The user data is borrowed. Unless `threaded`, a load is done in the update that starts it.
Loader *loader_create(const UserData *user_data, bool threaded);

// Waits until all is closed. Takes NULL.
void loader_destroy(Loader *loader);

// Takes the place of any load that is under way.
void loader_start(Loader *loader, const LoadRequest *request);
void loader_cancel(Loader *loader);
bool loader_is_busy(const Loader *loader);

// Ends the session, and leaves a zeroed one in its place.
void loader_close_session(Loader *loader, ActiveSession *active);

// Call each frame. Returns whether a load has ended, which is never in the call that starts it.
bool loader_update(Loader *loader, LoadResult *loaded);

// What the worker does with a request, on this thread.
void load_request_run(LoadRequest *request, const UserData *user_data, LoadResult *loaded);
