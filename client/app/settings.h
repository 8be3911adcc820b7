// What the player asked for on the command line.
#pragma once

#include "menu/menu.h"

typedef struct {
    int32_t width, height;
} WindowSize;

typedef enum { ERRAND_MENU, ERRAND_PLAY, ERRAND_CONNECT, ERRAND_DEMO, ERRAND_LIST_LAN } Errand;

// Texts point into the arguments, and are NULL or empty where none was given.
typedef struct {
    Errand errand;
    ServerConfig match;    // for ERRAND_PLAY
    Invitation invitation; // for ERRAND_CONNECT
    Profile profile;
    WindowSize window;
    bool window_given;
    int32_t fps, local_players;
    const char *page, *demo, *route, *screenshot, *trace;
    char data_folder[PATH_SIZE];
    Seconds duration; // infinite unless given
} Settings;

// As options_parse.
bool settings_parse(Settings *settings, int count, char *const *words, ExitCode *code);

// Puts what the flags say in place of what the player has saved.
void settings_override(const Settings *settings, Prefs *prefs);
