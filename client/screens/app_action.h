// What the player has asked for in a menu. A page only records it, as plain data, during Input.
#pragma once

#include "client/mods/mod_pages.h"
#include "client/storage/demo_list.h"
#include "client/storage/prefs.h"
#include "server/config/config.h"
#include "shared/base/path.h"
#include "shared/net/protocol/game_command.h"

#include <string.h>

enum { QUICK_MATCH_PLAYERS = 5 }; // bots included

// All that it takes to join a server.
typedef struct {
    char address[SERVER_ADDRESS_SIZE];
    char password[TITLE_SIZE];
    PublicKey accepted_key;
    ResumeToken resume;
} JoinRequest;

// Each names the member of AppAction that it uses.
typedef enum {
    // These open and close screens, at the start of the next frame: see app/navigation.c.
    APP_PLAY,       // `config`, for this machine alone
    APP_HOST,       // `config`, for the LAN
    APP_JOIN,       // `request`
    APP_WATCH_DEMO, // `text`, a path
    APP_EDIT_RUN,   // `run`
    APP_CLOSE_SCREEN,
    APP_LEAVE, // the match or the demo
    APP_QUIT,
    APP_HOST_COMMAND, // `text`, for the console of the player's own server

    // These change stored files: see listings.c.
    APP_DELETE_DEMO,       // `demo`
    APP_DELETE_RUN,        // `run`
    APP_CHOOSE_GHOST,      // `run`
    APP_DROP_GHOST,        // `run`
    APP_CHOOSE_NEW_GHOSTS, // `run`: that many of the map's newest, in place of all others

    // These act on the match: see match/match_screen.c.
    APP_GAME_COMMAND, // `command`
    APP_SAY,          // `text`, which a server's page has given
    APP_WHISPER,      // `player`
    APP_TOGGLE_DUMMY,
    APP_TOGGLE_RECORDING,
    APP_DROP_LAST_PLAYER,
    APP_DISMISS_GHOSTS,
    APP_EDIT_HUD,

    APP_MOD_BUTTON, // `mod_button`, for the top screen's mods
} AppActionKind;

typedef struct {
    AppActionKind kind;
    union {
        ServerConfig config;
        JoinRequest request;
        char text[PATH_SIZE];
        ListedDemo demo;
        struct {
            uint64_t map_hash;
            RunId id;
            int32_t count;
        } run;
        GameCommand command;
        PlayerId player;
        ModButton mod_button;
    };
} AppAction;

// One frame's, in order.
typedef LIST(AppAction) AppActions;

// Returns it zeroed, for the caller to fill in.
static inline AppAction *app_actions_add(AppActions *actions, AppActionKind kind) {
    AppAction *action = LIST_ADD(*actions);
    memset(action, 0, sizeof *action);
    action->kind = kind;
    return action;
}
