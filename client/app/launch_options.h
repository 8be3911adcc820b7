// What the player asked for on the command line.
#pragma once

#include "client/mods/mod_runner.h"
#include "client/screens/app_action.h"
#include "shared/base/path.h"

typedef struct {
    int32_t width, height;
} WindowSize;

typedef enum {
    LAUNCH_MENU,
    LAUNCH_PLAY,
    LAUNCH_CONNECT,
    LAUNCH_DEMO,
    LAUNCH_EXPORT,
    LAUNCH_LIST_LAN,
    LAUNCH_LIST_SERVERS
} LaunchMode;

// Texts point into the arguments, and are NULL or empty where none was given.
typedef struct {
    LaunchMode mode;
    ServerConfig match;  // for LAUNCH_PLAY
    JoinRequest request; // for LAUNCH_CONNECT
    const char *join;    // for that too: a listed server's name or key, in place of an address
    char community[SERVER_ADDRESS_SIZE];
    ModChoices mods; // of --mod, unless it is LAUNCH_PLAY; with a reference to each
    Profile profile;
    WindowSize window;
    bool window_given, log_controls, log_text;
    int32_t fps, local_players;
    const char *page, *demo, *route, *screenshot, *trace;
    ExportRequest export_request; // for LAUNCH_EXPORT, like the next
    char export_path[PATH_SIZE];
    char data_folder[PATH_SIZE];
    Seconds duration; // infinite unless given
} LaunchOptions;

// As options_parse. It also loads the player's own mods. Release the options whatever the result.
bool launch_options_parse(LaunchOptions *launch, int count, char *const *words, ExitCode *code);
void launch_options_release(LaunchOptions *launch);

// The address of this run's community; empty for none.
const char *launch_options_community(const LaunchOptions *launch, const Prefs *prefs);

// Puts what the flags say in place of what the player has saved.
void launch_options_override(const LaunchOptions *launch, Prefs *prefs);
