#include "client/storage/account_key.h"

#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"

static const char OWN_FILE[] = "identity.json";
static const char ACCOUNT_FILE[] = "account-key.json";

static void locate(const char *folder, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", folder, name);
    Error error;
    if (!path_match_case(path, path, &error)) {
        log_alert("%s", error.text);
    }
}

bool account_key_locate(const char *folder, char path[PATH_SIZE]) {
    locate(folder, ACCOUNT_FILE, path);
    const bool is_signed_in = file_change_stamp(path) != 0;
    if (!is_signed_in) {
        locate(folder, OWN_FILE, path);
    }
    return is_signed_in;
}

bool account_key_sign_in(const char *folder, const Identity *account, Error *error) {
    if (folder[0] == '\0') {
        return FAIL(error, "there is no data folder to keep the key in: name one with --data-dir");
    }
    char path[PATH_SIZE];
    if (account_key_locate(folder, path)) {
        return FAIL(error, "this computer is signed in to another account: sign out first");
    }
    locate(folder, ACCOUNT_FILE, path);
    return identity_save_new(path, account, error) ||
           FAIL_IN(error, "the account's key cannot be saved. Make room, and sign in again");
}

bool account_key_sign_out(const char *folder, Identity *own, Error *error) {
    char path[PATH_SIZE];
    locate(folder, OWN_FILE, path);
    if (!identity_load(path, own, error)) {
        return FAIL_IN(error, "restore this computer's own key from a backup, or move it away");
    }
    return !account_key_locate(folder, path) || file_remove(path, error);
}
