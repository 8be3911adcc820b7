// The player's key, and where their files are.
#pragma once

#include "client/storage/run_library.h"
#include "shared/base/file.h"
#include "shared/base/worker.h"
#include "shared/net/transport/identity.h"

// The paths are empty if there is no data folder.
typedef struct {
    char folder[PATH_SIZE];
    char skins[PATH_SIZE], maps[PATH_SIZE], known_servers[PATH_SIZE];
    Identity identity;
    bool key_is_kept; // otherwise it is for this run only
    RunLibrary *library;
    Worker *cleaner; // removes what killed saves have left
} UserData;

// With empty text, the platform's usual folder. Without a key that can be read or made there, the
// player is a new one each time, is told so by an alert, and can still play. It must stay put.
void user_data_open(UserData *user_data, const char *folder);
void user_data_close(UserData *user_data);
