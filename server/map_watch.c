// Notices when a map's file is saved, and plays the new version.
#include "server/core.h"

#include "shared/base/log.h"

static bool is_played(const Server *server, int32_t index) {
    return index == server->rotation.current || config_has_rotation(&server->config);
}

// What the latest load looked for is watched from now on, such as a tileset that is missing.
static void take_stamps(MapFile *file, MapFile *saved) {
    free(file->paths.items);
    file->paths = saved->paths;
    file->loaded = saved->loaded;
    saved->paths.items = NULL;
}

static void keep_old_map(Server *server, MapFile *file, MapFile *saved, const Error *error) {
    take_stamps(file, saved);
    file->faulty = true;
    log_warning("keeping the old map: %s", error->text);
    server_announce(server, "The map was saved with a fault, so the old one stays. %s",
                    error_without_folders(error));
}

// Returns false while the load is under way.
static bool reload(Server *server, int32_t index) {
    MapFile *file = &server->rotation.files[index];
    const MapNames names = map_names_of_one(file->paths.items);
    Rotation saved;
    Error error;
    const bool loaded = map_loader_take(server->watch_loader, &names, &saved, &error);
    if (map_loader_is_busy(server->watch_loader)) {
        return false;
    }
    if (!loaded ||
        (is_played(server, index) && !map_check_mode(saved.maps[0], server->config.mode, &error))) {
        keep_old_map(server, file, &saved.files[0], &error);
    } else if (map_digests_equal(saved.files[0].package.digest, file->package.digest)) {
        if (file->faulty) {
            log_info("reloaded %s, which is as it was", names.first);
        }
        take_stamps(file, &saved.files[0]);
        file->faulty = false;
    } else {
        log_info("reloaded %s", names.first);
        server_swap_map(server, index, &saved);
    }
    rotation_release(&saved);
    return true;
}

// A file is read only once it has looked the same twice, so not in the middle of being written.
void server_watch_maps(Server *server) {
    if (!map_loader_poll(server->watch_loader)) {
        return;
    }
    for (int32_t i = 0; i <= EXTRA_MAP; i++) {
        MapFile *file = &server->rotation.files[i];
        const uint64_t stamp = map_file_stamp(file);
        const bool settled = stamp == file->last_seen;
        file->last_seen = stamp;
        if (settled && stamp != file->loaded && !reload(server, i)) {
            return;
        }
    }
    map_loader_forget(server->watch_loader);
}
