// The menus: pages with paths, over a live map or over the match. They edit the preferences and act
// on a session themselves, and leave starting and ending a visit to the caller.
#pragma once

#include "client/screens/demo/demo_viewer.h"
#include "client/screens/match/local_match.h"
#include "client/storage/run_library.h"
#include "client/ui/ui.h"
#include "server/server_runner.h"

enum { QUICK_MATCH_PLAYERS = 5 }; // bots included

typedef struct Menu Menu;

// All that it takes to join a server.
typedef struct {
    char address[SERVER_ADDRESS_SIZE];
    char password[TITLE_SIZE];
    PublicKey accepted_key;
    ResumeToken resume;
} JoinRequest;

// A visit, as the menu sees it. All of it is borrowed.
typedef struct {
    Session *session;
    LocalMatch *match;
    const JoinRequest *request;
    ServerRunner *host; // NULL when the server is someone else's
    bool on_lan;        // others can join the player's own server
    bool from_flags;    // there is no page to go back to, so giving up quits
} SessionHandle;

typedef enum {
    APP_NONE,
    APP_PLAY,  // `config`, for this machine alone
    APP_HOST,  // `config`, for the LAN
    APP_JOIN,  // `invitation`
    APP_WATCH, // `demo`
    APP_LEAVE,
    APP_QUIT,
} AppActionKind;

typedef struct {
    AppActionKind kind;
    ServerConfig config;
    JoinRequest request;
    char demo[PATH_SIZE];
} AppAction;

// Everything is borrowed, and must outlive the menu. The data folder may be empty text.
Menu *menu_create(const RenderAssets *art, Prefs *prefs, const char *data_folder,
                  RunLibrary *library);
void menu_destroy(Menu *menu); // takes NULL

// From now on pages leave their work on files to a thread. Call it before the first frame.
void menu_load_in_background(Menu *menu);

// Whether there is such a page, either in a match or outside one. The error lists them.
bool menu_check_path(const char *path, bool in_match, Error *error);

// Goes to a path that passes that check. During a visit, the page shows once the match does.
void menu_open(Menu *menu, const char *path);

// A visit goes between these two. Call the first before the session's first update.
void menu_begin_stay(Menu *menu, const SessionHandle *stay);
void menu_end_stay(Menu *menu);

// While it is set, a page that asks for APP_LEAVE when cancelled takes the place of the others.
void menu_set_loading(Menu *menu, bool loading);

// Shows the controls of a demo, which is borrowed, or with NULL goes back to the pages.
void menu_set_theatre(Menu *menu, DemoViewer *viewer);

// Opens a copy of the run in the route editor, over whatever shows.
void menu_edit_route(Menu *menu, const Run *run);

// False the first time that there is unsaved work. The player is then asked, and may wish to quit.
bool menu_may_quit(Menu *menu);

// Whether a page shows, and so the devices are the menu's.
bool menu_is_open(const Menu *menu);

// Shows a line of news for a few seconds, even while the menu is closed. The menu shows every
// log_alert in that way by itself.
void menu_tell(Menu *menu, const char *text);

// Keeps a line, which is borrowed, at the foot of the screen from now on.
void menu_keep_warning(Menu *menu, const char *text);

// --- Each frame, in this order

// The events that came behind the one that closed the menu, which are the match's. They last until
// menu_input.
int32_t menu_take_unread(Menu *menu, const SDL_Event **events);

// Ignored while the menu is closed.
void menu_input(Menu *menu, const SDL_Event *events, int32_t count);

// Makes textures. Unless a match is being played that includes the figures', and the menu will fill
// `area`, which is in pixels.
void menu_prepare(Menu *menu, Rect area, float pixels_per_point, Seconds now);

// Draws the page and runs its controls. The wish holds until the next call.
const AppAction *menu_run(Menu *menu);

// What that frame should sound like.
UiSound menu_feel(const Menu *menu);
