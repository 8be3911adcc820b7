// What the player asked for on the command line.
#pragma once

#include "prefs/prefs.h"
#include "server/config.h"

typedef struct {
    int32_t width, height;
} WindowSize;

// Texts point into the arguments, and are NULL where none was given.
typedef struct {
    const char *connect; // NULL to host
    ServerConfig match;  // for hosting
    JoinMessage join;
    WindowSize window;
    int32_t fps, local_players;
    const char *data_folder, *screenshot, *trace;
    Seconds duration; // infinite unless given
} Settings;

// As options_parse.
bool settings_parse(Settings *settings, int count, char *const *words, ExitCode *code);
