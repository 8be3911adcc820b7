// Notices when a map's file is saved, and plays the new version.
#include "server/core.h"

#include "base/log.h"

#include <stdio.h>
#include <string.h>

static void reload(Server *server, int32_t index) {
    MapFile *file = &server->rotation.files[index];
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", file->paths.items);
    Error error;
    Map *map = rotation_read_map(path, server->config.mode, file, &error);
    if (map != NULL) {
        log_info("reloaded %s", path);
        server_replace_map(server, index, map);
        return;
    }
    log_warning("keeping the old map: %s", error.text);
    // Players have no need to know the host's folders.
    const size_t folder = (size_t)(path_file_name(path) - path);
    server_announce(server, "The map was saved with a fault, so the old one stays. %s",
                    error.text + (strncmp(error.text, path, folder) == 0 ? folder : 0));
}

// A file is read only once it has looked the same twice, so not in the middle of being written.
void server_watch_maps(Server *server) {
    for (int32_t i = 0; i < server->rotation.count; i++) {
        MapFile *file = &server->rotation.files[i];
        const uint64_t stamp = map_file_stamp(file);
        const bool settled = stamp == file->last_seen;
        file->last_seen = stamp;
        if (settled && stamp != file->loaded) {
            reload(server, i);
        }
    }
}
