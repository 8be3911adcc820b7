// The player's key, and the paths of their files.
#pragma once

#include "client/storage/run_library.h"
#include "shared/base/file.h"
#include "shared/base/worker.h"
#include "shared/net/transport/identity.h"

#define SCREENSHOTS_FOLDER "screenshots" // in the data folder

// The paths are empty if there is no data folder.
typedef struct {
    char folder[PATH_SIZE];
    char skins[PATH_SIZE], maps[PATH_SIZE], known_servers[PATH_SIZE];
    Identity identity; // the active one
    bool is_signed_in; // so it is an account's: see account_key.h
    bool key_is_kept;  // otherwise it is for this run only
    RunLibrary *library;
    Worker *cleaner; // removes the temporary files of interrupted saves
} UserData;

// An empty `folder` means the platform's default. If no key can be read or created there, an alert
// says so, and the player gets a temporary one. `user_data` must not move in memory.
void user_data_open(UserData *user_data, const char *folder);
void user_data_close(UserData *user_data);

// NULL if there is no data folder.
static inline const char *user_data_pin_file(const UserData *user_data) {
    return user_data->folder[0] != '\0' ? user_data->known_servers : NULL;
}
