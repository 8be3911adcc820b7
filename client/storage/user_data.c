#include "client/storage/user_data.h"

#include "client/storage/account_key.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"

#include <stdio.h>

static void remove_temp_files(void *folder, void *context) {
    (void)context;
    folder_remove_temp_files(folder);
}

// In whatever letter case the player has given it.
static void locate(const UserData *user_data, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", user_data->folder, name);
    Error error;
    if (!path_match_case(path, path, &error)) {
        log_alert("%s", error.text);
    }
}

static void load_identity(UserData *user_data) {
    char path[PATH_SIZE];
    user_data->is_signed_in = account_key_locate(user_data->folder, path);
    Error error;
    user_data->key_is_kept = folder_create(user_data->folder, &error) &&
                             identity_load(path, &user_data->identity, &error);
    if (!user_data->key_is_kept) {
        log_alert(
            "%s; playing under a key that will not be kept. %s", error.text,
            user_data->is_signed_in ? "Sign out under Friends, Account, and sign in again"
            : file_change_stamp(path) != 0
                ? "Restore identity.json from a backup to get your roles, records and friends "
                  "back, or move it away to start anew"
                : "Make the data folder writable, or name another with --data-dir");
    }
}

void user_data_open(UserData *user_data, const char *folder) {
    *user_data = (UserData){.identity = identity_create()};
    snprintf(user_data->folder, PATH_SIZE, "%s", folder);
    if (folder[0] == '\0' && !path_of_user_data(user_data->folder)) {
        log_alert("nothing will be saved, because your home folder is unknown. Name a folder with "
                  "--data-dir");
        user_data->library = run_library_open(NULL);
        return;
    }
    // A folder that the player has named may serve other purposes, so its permissions are theirs.
    if (folder[0] == '\0') {
        file_make_private(user_data->folder);
    }
    load_identity(user_data);
    locate(user_data, "skins", user_data->skins);
    locate(user_data, "maps", user_data->maps);
    locate(user_data, "known-servers.json", user_data->known_servers);
    char runs[PATH_SIZE];
    locate(user_data, "runs", runs);
    user_data->library = run_library_open(runs);
    user_data->cleaner = worker_create("temp files", remove_temp_files, NULL);
    worker_post(user_data->cleaner, user_data->folder);
}

void user_data_close(UserData *user_data) {
    if (user_data->cleaner != NULL) {
        worker_finish(user_data->cleaner);
        worker_take(user_data->cleaner);
        worker_destroy(user_data->cleaner);
    }
    run_library_close(user_data->library);
}
