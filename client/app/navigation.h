// Decides which screens are open, from the actions that they ask for and the state of the session.
// The stack is always the menu, then perhaps a match or a demo, then perhaps one of the connecting
// screen, the loading screen, the export screen and the route editor.
#pragma once

#include "client/app/community_client.h"
#include "client/app/file_manager.h"
#include "client/app/loader.h"
#include "client/platform/audio/audio.h"
#include "client/screens/screen_stack.h"

// Fill in the first seven and zero the rest. It takes the loader and the community over, and must
// not move.
typedef struct {
    ScreenStack *stack; // with the menu on it
    Loader *loader;
    const UserData *user_data;
    Audio *audio;
    SDL_Window *window;
    int32_t local_players;      // that each match starts with
    CommunityClient *community; // may be NULL

    ActiveSession active;
    bool from_flags;    // the session is the one that --play, --connect or --join asked for
    bool shows_bracket; // by --page, so it opens again after a reconnect
    FileManager file_manager;
} Navigation;

// Closes all screens but the menu, and waits until the session has ended.
void navigation_release(Navigation *navigation);

// Joins the server of `active.request`, and opens its match.
void navigation_connect(Navigation *navigation);

// Opens the screen for what was loaded, or raises an alert if nothing was.
void navigation_show(Navigation *navigation, LoadResult *loaded);

// Closes all screens but the menu, and ends any session or load.
void navigation_return_to_menu(Navigation *navigation);

// Opens the route editor on a copy of the run, once its map has loaded.
void navigation_edit_run(Navigation *navigation, const Run *run);

// Opens the route editor at once. Takes the run over.
void navigation_edit_run_now(Navigation *navigation, Run *run);

// Whether there is such a page, either in a match or outside one. The error lists them.
bool navigation_check_path(const char *path, bool in_match, Error *error);

// Goes to a path that passes that check.
void navigation_open_path(Navigation *navigation, const char *path);

// Call at the start of Events, once the session has its messages. It carries out the last frame's
// actions, and takes in what has loaded.
void navigation_update(Navigation *navigation, Seconds now);
