#include "server/admin/live_config.h"

#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

static bool take_maps(LiveConfig *live, MapNames names, Rotation *maps, Error *error) {
    return map_loader_take(live->loader, &names, maps, error);
}

static const Map *current_map(const LiveConfig *live) {
    return live->rotation->maps[live->rotation->current];
}

static void change_map(const LiveConfig *live, int32_t index) {
    server_event_emit(live->events, (ServerEvent){SERVER_EVENT_CHANGE_MAP, .map_index = index});
}

void live_config_swap_map(LiveConfig *live, int32_t index, Rotation *other) {
    rotation_swap(live->rotation, index, other);
    if (index == live->rotation->current) {
        change_map(live, index);
    }
}

int32_t live_config_mode_for_map(const LiveConfig *live, const Map *map) {
    const ServerConfig *config = live->config;
    return config_has_rotation(config) || map == current_map(live)
               ? config->mode
               : mode_for_map(mode_with_id(config->mode), map)->id;
}

// With a NULL mode, in whichever goes with the map.
static bool play(LiveConfig *live, const char *name, const Mode *mode, Error *error) {
    const int32_t found = rotation_find(live->rotation, name);
    const bool is_loaded =
        found >= 0 && (mode == NULL || mode_fits(mode, live->rotation->maps[found]));
    Rotation extra = {0};
    bool done = is_loaded || take_maps(live, map_names_of_one(name), &extra, error);
    if (done) {
        const Map *map = is_loaded ? live->rotation->maps[found] : extra.maps[0];
        const int32_t mode_id = mode != NULL ? mode->id : live_config_mode_for_map(live, map);
        done = map_check_mode(map, mode_id, error);
        if (done) {
            config_change_mode(live->config, mode_id);
            if (!is_loaded) {
                rotation_swap(live->rotation, EXTRA_MAP, &extra);
            }
            change_map(live, is_loaded ? found : EXTRA_MAP);
        }
    }
    rotation_release(&extra);
    return done;
}

bool live_config_play_map(LiveConfig *live, const char *name_or_path, Error *error) {
    return play(live, name_or_path, NULL, error);
}

bool live_config_play_mode(LiveConfig *live, const Mode *mode, Error *error) {
    if (!config_has_rotation(live->config) && mode_for_map(mode, current_map(live)) != mode) {
        return play(live, mode->default_map, mode, error);
    }
    ServerConfig config = *live->config;
    config_change_mode(&config, mode->id);
    return live_config_apply(live, &config, KEEP_EXTRA_MAP, error);
}

// Says which map is to be played under `config`. If that takes other maps, it fills `maps`.
static bool choose_map(LiveConfig *live, const ServerConfig *config, ExtraMapPolicy policy,
                       Rotation *maps, int32_t *index, Error *error) {
    const Rotation *rotation = live->rotation;
    const bool renamed = !text_equal(config->map, live->config->map) ||
                         !text_equal(config->rotation, live->config->rotation);
    const bool keeps_extra = rotation->current == EXTRA_MAP && policy == KEEP_EXTRA_MAP && !renamed;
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
           take_maps(live, map_names_of_config(config), maps, error) &&
           rotation_check_mode(maps, config->mode, error);
}

bool live_config_apply(LiveConfig *live, const ServerConfig *config, ExtraMapPolicy policy,
                       Error *error) {
    Rotation maps = {0};
    int32_t index = 0;
    if (!choose_map(live, config, policy, &maps, &index, error)) {
        rotation_release(&maps);
        return false;
    }
    const ServerConfig *old = live->config;
    const bool restarts =
        maps.count > 0 || index != live->rotation->current || config->mode != old->mode;
    const bool new_tunings = memcmp(&config->tunings, &old->tunings, sizeof(Tunings)) != 0;
    const bool new_skill = config->skill != old->skill;
    *live->config = *config;
    log_set_json(config->log_json);
    if (new_skill) {
        server_event_emit(live->events, (ServerEvent){.kind = SERVER_EVENT_BOT_SKILL_CHANGED});
    }
    if (maps.count > 0) {
        const Rotation earlier = *live->rotation;
        *live->rotation = maps;
        maps = earlier;
    }
    if (restarts) {
        change_map(live, index);
    } else if (new_tunings) {
        server_event_emit(live->events, (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
    }
    rotation_release(&maps);
    return true;
}

bool live_config_reload(LiveConfig *live, bool *keeps_password, Error *error) {
    ServerConfig config;
    if (live->source.read == NULL) {
        return FAIL(error, "this server has no config file");
    }
    if (!live->source.read(live->source.context, &config, error)) {
        return false;
    }
    config.start = live->config->start;
    // Only a file that had a password, and now gives an empty one, asks for an open server.
    const bool source_has_password = config.password[0] != '\0';
    const bool asks_for_none = live->source_has_password && config.password_given;
    *keeps_password = !source_has_password && !asks_for_none && live->config->password[0] != '\0';
    if (*keeps_password) {
        memcpy(config.password, live->config->password, sizeof config.password);
    }
    if (!live_config_apply(live, &config, LEAVE_EXTRA_MAP, error)) {
        return false;
    }
    live->source_has_password =
        source_has_password || (live->source_has_password && *keeps_password);
    return true;
}
