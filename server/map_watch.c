#include "server/map_watch.h"

#include "server/net/notify.h"
#include "shared/base/log.h"

// It must suit what is being played on it, and what the rotation will play.
static bool check_new_map(const LiveConfig *live, int32_t index, const Map *map, Error *error) {
    const Rotation *rotation = live->rotation;
    return (index != rotation->current || map_check_rules(map, &rotation->mods, live->config,
                                                          &rotation->current_changes, error)) &&
           (!config_has_rotation(live->config) ||
            map_check_rules(map, &rotation->mods, live->config, &rotation->changes[index], error));
}

// Watches the files that the latest load looked for, which may include a missing tileset.
static void take_watched_files(MapFile *file, MapFile *saved) {
    free(file->paths.items);
    file->paths = saved->paths;
    file->loaded = saved->loaded;
    saved->paths.items = NULL;
}

static void keep_old_map(const ClientTable *clients, MapFile *file, MapFile *saved,
                         const Error *error) {
    take_watched_files(file, saved);
    file->faulty = true;
    log_warning("keeping the old map: %s", error->text);
    notify_all(clients, "The map was saved with a fault, so the old one stays. %s",
               error_without_folders(error));
}

// Returns false while the load is under way.
static bool reload(RotationLoader *loader, LiveConfig *live, const ClientTable *clients,
                   int32_t index) {
    MapFile *file = &live->rotation->files[index];
    const RotationNames names = rotation_names_of_one(file->paths.items);
    Rotation saved;
    Error error;
    const bool loaded = rotation_loader_take(loader, &names, &saved, &error);
    if (rotation_loader_is_busy(loader)) {
        return false;
    }
    if (!loaded || !check_new_map(live, index, saved.maps[0], &error)) {
        keep_old_map(clients, file, &saved.files[0], &error);
    } else if (digests_equal(saved.files[0].package.digest, file->package.digest)) {
        if (file->faulty) {
            log_info("reloaded %s, which is as it was", names.first);
        }
        take_watched_files(file, &saved.files[0]);
        file->faulty = false;
    } else {
        log_info("reloaded %s", names.first);
        live_config_swap_map(live, index, &saved);
    }
    rotation_release(&saved);
    return true;
}

// A file is read only when its stamp is the same in two polls, so not while it is being written.
void map_watch_poll(RotationLoader *loader, LiveConfig *live, const ClientTable *clients) {
    if (!rotation_loader_poll(loader)) {
        return;
    }
    for (int32_t i = 0; i <= EXTRA_MAP; i++) {
        MapFile *file = &live->rotation->files[i];
        const uint64_t stamp = map_file_stamp(file);
        const bool settled = stamp == file->last_seen;
        file->last_seen = stamp;
        if (settled && stamp != file->loaded && !reload(loader, live, clients, i)) {
            return;
        }
    }
    rotation_loader_forget(loader);
}
