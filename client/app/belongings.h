// The player's key, and where their files are.
#pragma once

#include "base/file.h"
#include "net/identity.h"
#include "race/logbook.h"

// The paths are empty if there is no data folder.
typedef struct {
    char folder[PATH_SIZE];
    char skins[PATH_SIZE], maps[PATH_SIZE], known_servers[PATH_SIZE];
    Identity identity;
    Logbook *logbook;
} Belongings;

// With NULL, the platform's usual folder. Without one that can be written, the player is a new one
// each time, and can still play.
void belongings_open(Belongings *belongings, const char *folder);
void belongings_close(Belongings *belongings);
