// Files that are dropped on the window, or chosen to import. A worker installs them. Then a toast
// says what has happened, and a single one is opened, unless that would end a match or an edit.
#pragma once

#include "client/app/dropped_file.h"
#include "client/app/navigation.h"

#include <SDL_events.h>

// A zeroed one is ready.
typedef struct {
    bool threaded;    // set it before the first drop; if false, files are installed at once
    PathList waiting; // for the files before them
    Worker *worker;   // NULL until the first drop
    int32_t jobs;     // posted, and not yet taken back
    const UserData *user_data;
    PathList companions; // the worker's, while it has jobs
    LIST(DroppedFile *) done;
} FileDrop;

// Waits for the file that is being copied, and skips the rest.
void file_drop_release(FileDrop *drop);

// Returns whether it is an event of a drop, whose text it then has freed.
bool file_drop_take_event(FileDrop *drop, const SDL_Event *event);

// Call in each frame's Events, before navigation_update.
void file_drop_update(FileDrop *drop, Navigation *navigation);
