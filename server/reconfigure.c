// Changes of map, mode and settings while the server runs.
#include "server/core.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

static bool take_maps(Server *server, MapNames names, Rotation *maps, Error *error) {
    return map_loader_take(server->map_loader, &names, maps, error);
}

int32_t server_mode_for_map(const Server *server, const Map *map) {
    const ServerConfig *config = &server->config;
    return config_has_rotation(config) || map == server->world->map
               ? config->mode
               : mode_for_map(mode_with_id(config->mode), map)->id;
}

// With a NULL mode, in whichever goes with the map.
static bool play(Server *server, const char *name, const Mode *mode, Error *error) {
    const int32_t found = rotation_find(&server->rotation, name);
    const bool is_loaded =
        found >= 0 && (mode == NULL || mode_fits(mode, server->rotation.maps[found]));
    Rotation extra = {0};
    bool done = is_loaded || take_maps(server, map_names_of_one(name), &extra, error);
    if (done) {
        const Map *map = is_loaded ? server->rotation.maps[found] : extra.maps[0];
        const int32_t mode_id = mode != NULL ? mode->id : server_mode_for_map(server, map);
        done = map_check_mode(map, mode_id, error);
        if (done) {
            config_change_mode(&server->config, mode_id);
            if (!is_loaded) {
                rotation_swap(&server->rotation, EXTRA_MAP, &extra);
            }
            server_change_map(server, is_loaded ? found : EXTRA_MAP);
        }
    }
    rotation_release(&extra);
    return done;
}

bool server_play_map(Server *server, const char *name_or_path, Error *error) {
    return play(server, name_or_path, NULL, error);
}

bool server_play_mode(Server *server, const Mode *mode, Error *error) {
    if (!config_has_rotation(&server->config) && mode_for_map(mode, server->world->map) != mode) {
        return play(server, mode->default_map, mode, error);
    }
    ServerConfig config = server->config;
    config_change_mode(&config, mode->id);
    return server_configure(server, &config, KEEP_EXTRA_MAP, error);
}

// Says which map is to be played under `config`. If that takes other maps, it fills `maps`.
static bool choose_map(Server *server, const ServerConfig *config, ExtraMapFate fate,
                       Rotation *maps, int32_t *index, Error *error) {
    const Rotation *rotation = &server->rotation;
    const bool renamed = !text_equal(config->map, server->config.map) ||
                         !text_equal(config->rotation, server->config.rotation);
    const bool keeps_extra = rotation->current == EXTRA_MAP && fate == KEEP_EXTRA_MAP && !renamed;
    if (keeps_extra) {
        *index = EXTRA_MAP;
        return map_check_mode(rotation->maps[EXTRA_MAP], config->mode, error) &&
               (!config_has_rotation(config) || rotation_check_mode(rotation, config->mode, error));
    }
    *index = rotation->turn;
    if (!renamed && rotation_check_mode(rotation, config->mode, error)) {
        return true;
    }
    // A host who names no map gets the mode's own.
    *index = 0;
    return (renamed || (config->map[0] == '\0' && !config_has_rotation(config))) &&
           take_maps(server, map_names_of_config(config), maps, error) &&
           rotation_check_mode(maps, config->mode, error);
}

bool server_configure(Server *server, const ServerConfig *config, ExtraMapFate fate, Error *error) {
    Rotation maps = {0};
    int32_t index = 0;
    if (!choose_map(server, config, fate, &maps, &index, error)) {
        rotation_release(&maps);
        return false;
    }
    const ServerConfig *old = &server->config;
    const bool restarts =
        maps.count > 0 || index != server->rotation.current || config->mode != old->mode;
    const bool new_tunings = memcmp(&config->tunings, &old->tunings, sizeof(Tunings)) != 0;
    const bool new_skill = config->skill != old->skill;
    server->config = *config;
    log_set_json(config->log_json);
    while (new_skill && fill_dismiss_bot(server)) {
    }
    if (maps.count > 0) {
        const Rotation earlier = server->rotation;
        server->rotation = maps;
        maps = earlier;
    }
    if (restarts) {
        server_change_map(server, index);
    } else if (new_tunings) {
        server_retune(server);
    }
    rotation_release(&maps);
    return true;
}
