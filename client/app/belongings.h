// The player's key, and where their files are.
#pragma once

#include "base/file.h"
#include "base/thread.h"
#include "net/identity.h"
#include "race/logbook.h"

// The paths are empty if there is no data folder.
typedef struct {
    char folder[PATH_SIZE];
    char skins[PATH_SIZE], maps[PATH_SIZE], known_servers[PATH_SIZE];
    Identity identity;
    bool key_is_kept; // otherwise it is for this run only
    Logbook *logbook;
    Thread *cleaner; // removes what killed saves have left
} Belongings;

// With empty text, the platform's usual folder. Without a key that can be read or made there, the
// player is a new one each time, is told so by an alert, and can still play. It must stay put.
void belongings_open(Belongings *belongings, const char *folder);
void belongings_close(Belongings *belongings);
