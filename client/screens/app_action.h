// What the player has asked for in a menu. A page only records it, as plain data, during Input.
#pragma once

#include "client/mods/mod_pages.h"
#include "client/storage/demo_list.h"
#include "client/storage/prefs.h"
#include "server/config/config.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/net/community/community_message.h"
#include "shared/net/protocol/game_command.h"
#include "shared/replay/run/medal.h"
#include "shared/units/units.h"

#include <string.h>

// All that it takes to join a server.
typedef struct {
    char address[SERVER_ADDRESS_SIZE]; // or the key of a server that the community lists
    char password[TITLE_SIZE];
    PublicKey accepted_key;
    ResumeToken resume;
    char listed_name[TITLE_SIZE]; // to show in place of a key
    PublicKey community_key;      // if zero, that of the community that the game is connected to
} JoinRequest;

static inline void join_request_set_listed(JoinRequest *request, PublicKey key, const char *name) {
    text_copy(request->address, sizeof request->address, key_text(key).text);
    text_copy(request->listed_name, sizeof request->listed_name, name);
}

// No host name has as many characters in one part as a key has.
static inline bool address_is_key(const char *address) {
    return key_parse(address, &(PublicKey){0});
}

// What the player and the log call the server.
static inline const char *join_request_label(const JoinRequest *request) {
    return request->listed_name[0] != '\0' ? request->listed_name : request->address;
}

typedef enum { EXPORT_DEMO, EXPORT_MP4, EXPORT_GIF, EXPORT_FORMAT_COUNT } ExportFormat;

// A part of a demo, and how the player was watching it.
typedef struct {
    char demo_path[PATH_SIZE];
    Seconds from, to; // from the demo's start
    ExportFormat format;
    PlayerId followed; // NOBODY leaves the choice to the demo player
    bool free_camera;
    Vec2d camera_centre; // of a free camera, in world units
} ExportRequest;

// Each names the member of AppAction that it uses.
typedef enum {
    // These open and close screens, at the start of the next frame: see app/navigation.c.
    APP_PLAY,       // `config`, for this machine alone
    APP_HOST,       // `config`, for the LAN
    APP_JOIN,       // `request`
    APP_WATCH_DEMO, // `text`, a path
    APP_EDIT_RUN,   // `run`
    APP_EXPORT,     // `export_request`
    APP_CLOSE_SCREEN,
    APP_LEAVE, // the match or the demo
    APP_QUIT,
    APP_COPY_TEXT,   // `text`, to the clipboard
    APP_SHOW_FOLDER, // `text`, its path, in the desktop's file manager
    APP_IMPORT_FILE, // `text`, its path, as if it were dropped on the window: see app/file_drop.c

    // These go to the community: see app/community_client.c.
    APP_ASK_COMMUNITY, // `community_request`
    APP_CANCEL_REQUEST,
    APP_LIST_SERVERS,
    APP_RETRY_COMMUNITY,
    APP_TRUST_COMMUNITY,    // `key`
    APP_DISMISS_INVITATION, // `key`, the friend's
    APP_SIGN_IN,            // `text`, the code as typed
    APP_SIGN_OUT,

    // These change stored files: see listings.c.
    APP_DELETE_DEMO,       // `demo`
    APP_RENAME_DEMO,       // `demo` and `title`
    APP_DELETE_RUN,        // `run`
    APP_RENAME_RUN,        // `run` and `title`
    APP_CHOOSE_EXPORT,     // `text`, a file's path, and `title`, to suggest for its copy
    APP_EXPORT_FILE,       // that one, as `title`, to the file browser's folder
    APP_CHOOSE_GHOST,      // `run`
    APP_DROP_GHOST,        // `run`
    APP_CHOOSE_NEW_GHOSTS, // `run`: that many of the shown map's newest, in place of all others

    // These act on the match: see match/match_screen.c.
    APP_GAME_COMMAND, // `command`
    APP_HOST_ACTION,  // `host_action`
    APP_ASK_HOST_LISTS,
    APP_WHISPER, // `player`
    APP_TOGGLE_DUMMY,
    APP_TOGGLE_RECORDING,
    APP_SAVE_CLIP,
    APP_DROP_LAST_PLAYER,
    APP_SET_GUEST,  // `profile`, for the seat; the menu takes these two as well
    APP_DROP_GUEST, // the seat's
    APP_DISMISS_GHOSTS,
    APP_CHOOSE_MEDAL_GHOST, // `medal`

    APP_SCREENSHOT, // of the next frame: see app/frame.c
    APP_MOD_BUTTON, // `mod_button`, for the top screen's mods
} AppActionKind;

typedef struct {
    AppActionKind kind;
    int32_t seat; // in a match, of the player who asked
    FileTitle title;
    union {
        ServerConfig config;
        JoinRequest request;
        ExportRequest export_request;
        char text[PATH_SIZE];
        ListedDemo demo;
        struct {
            uint64_t map_hash;
            RunId id;
            int32_t count;
        } run;
        GameCommand command;
        PlayerId player;
        Medal medal;
        Profile profile;
        HostAction host_action;
        ModButton mod_button;
        CommunityMessage community_request;
        PublicKey key;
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

static inline bool app_actions_have(const AppActions *actions, AppActionKind kind) {
    for (int32_t i = 0; i < actions->count; i++) {
        if (actions->items[i].kind == kind) {
            return true;
        }
    }
    return false;
}

// Moves the first action of that kind, at index `from` or later, out of the list. False if there is
// none.
static inline bool app_actions_take(AppActions *actions, int32_t from, AppActionKind kind,
                                    AppAction *taken) {
    for (int32_t i = from; i < actions->count; i++) {
        if (actions->items[i].kind == kind) {
            *taken = actions->items[i];
            actions->count--;
            memmove(&actions->items[i], &actions->items[i + 1],
                    (size_t)(actions->count - i) * sizeof *taken);
            return true;
        }
    }
    return false;
}
