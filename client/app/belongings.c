#include "app/belongings.h"

#include "base/log.h"

#include <stdio.h>

void belongings_open(Belongings *belongings, const char *folder) {
    *belongings = (Belongings){.identity = identity_create()};
    if (folder != NULL) {
        snprintf(belongings->folder, PATH_SIZE, "%s", folder);
    }
    if (belongings->folder[0] == '\0' && !path_of_user_data(belongings->folder)) {
        belongings->logbook = logbook_open(NULL);
        return;
    }
    char root[PATH_SIZE];
    char path[PATH_SIZE];
    snprintf(root, sizeof root, "%s", belongings->folder);
    snprintf(path, sizeof path, "%s/identity.json", root);
    Error error;
    if (!folder_create(root, &error) || !identity_load(path, &belongings->identity, &error)) {
        log_warning("%s; playing under a key that will not be kept", error.text);
    }
    snprintf(belongings->skins, PATH_SIZE, "%s/skins", root);
    snprintf(belongings->maps, PATH_SIZE, "%s/maps", root);
    snprintf(belongings->known_servers, PATH_SIZE, "%s/known-servers.json", root);
    snprintf(path, sizeof path, "%s/runs", root);
    belongings->logbook = logbook_open(path);
}

void belongings_close(Belongings *belongings) {
    logbook_close(belongings->logbook);
}
