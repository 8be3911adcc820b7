#include "app/belongings.h"

#include "base/log.h"

#include <stdio.h>

static void clear_drafts(void *folder) {
    folder_clear_drafts(folder);
}

// In whatever letter case the player has given it.
static void locate(const Belongings *belongings, const char *name, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/%s", belongings->folder, name);
    Error error;
    if (!path_match_case(path, path, &error)) {
        log_alert("%s", error.text);
    }
}

static void load_identity(Belongings *belongings) {
    char path[PATH_SIZE];
    locate(belongings, "identity.json", path);
    Error error;
    belongings->key_is_kept = folder_create(belongings->folder, &error) &&
                              identity_load(path, &belongings->identity, &error);
    if (!belongings->key_is_kept) {
        log_alert(
            "%s; playing under a key that will not be kept. %s", error.text,
            file_stamp(path) != 0
                ? "Restore identity.json from a backup to get your roles, records and friends "
                  "back, or move it away to start anew"
                : "Make the data folder writable, or name another with --data-dir");
    }
}

void belongings_open(Belongings *belongings, const char *folder) {
    *belongings = (Belongings){.identity = identity_create()};
    snprintf(belongings->folder, PATH_SIZE, "%s", folder);
    if (folder[0] == '\0' && !path_of_user_data(belongings->folder)) {
        log_alert("nothing will be saved, because HOME is not set. Name a folder with --data-dir");
        belongings->logbook = logbook_open(NULL);
        return;
    }
    // A folder that the player has named may serve other purposes, so its permissions are theirs.
    if (folder[0] == '\0') {
        file_make_private(belongings->folder);
    }
    load_identity(belongings);
    locate(belongings, "skins", belongings->skins);
    locate(belongings, "maps", belongings->maps);
    locate(belongings, "known-servers.json", belongings->known_servers);
    char runs[PATH_SIZE];
    locate(belongings, "runs", runs);
    belongings->logbook = logbook_open(runs);
    belongings->cleaner = thread_start("drafts", clear_drafts, belongings->folder);
}

void belongings_close(Belongings *belongings) {
    if (belongings->cleaner != NULL) {
        thread_join(belongings->cleaner);
    }
    logbook_close(belongings->logbook);
}
