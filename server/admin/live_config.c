#include "server/admin/live_config.h"

#include "server/config/rules_choice.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

static const RuleChanges NO_CHANGES = {""};

static bool take_maps(LiveConfig *live, RotationNames names, Rotation *maps, Error *error) {
    return rotation_loader_take(live->loader, &names, maps, error);
}

static const Map *current_map(const LiveConfig *live) {
    return live->rotation->maps[live->rotation->current];
}

static void change_map(const LiveConfig *live, int32_t index, const RuleChanges *changes) {
    live->rotation->current_changes = *changes;
    server_event_emit(live->events, (ServerEvent){SERVER_EVENT_CHANGE_MAP, .map_index = index});
}

static void restart(const LiveConfig *live) {
    change_map(live, live->rotation->current, &live->rotation->current_changes);
}

void live_config_swap_map(LiveConfig *live, int32_t index, Rotation *other) {
    rotation_swap(live->rotation, index, other);
    if (index == live->rotation->current) {
        restart(live);
    }
}

Ruleset live_config_ruleset(const LiveConfig *live) {
    return rotation_ruleset(live->rotation, live->config, &live->rotation->current_changes,
                            current_map(live));
}

// Whether the match could go on, with these changes, and so could the rotation after it.
static bool check_playable(const LiveConfig *live, const ModLibrary *mods,
                           const ServerConfig *config, const RuleChanges *changes, Error *error) {
    return map_check_rules(current_map(live), mods, config, changes, error) &&
           (!config_has_rotation(config) ||
            rotation_check_rules(live->rotation, mods, config, error));
}

bool live_config_put_mods(LiveConfig *live, const ModLibrary *mods, Error *error) {
    Rotation *rotation = live->rotation;
    const Ruleset before = live_config_ruleset(live);
    ModLibrary other = {0};
    mod_library_put_all(&other, &rotation->mods);
    mod_library_put_all(&other, mods);
    const bool done = check_playable(live, &other, live->config, &rotation->current_changes, error);
    if (done) {
        const ModLibrary earlier = rotation->mods;
        rotation->mods = other;
        other = earlier;
        const Ruleset after = live_config_ruleset(live);
        if (!rulesets_equal(&before, &after)) {
            restart(live);
        }
    }
    mod_library_release(&other);
    return done;
}

// Loads the mods that the config names, if the library lacks them.
static bool load_mods(LiveConfig *live, const ServerConfig *config, Error *error) {
    RotationNames names;
    Rotation loaded = {0};
    const bool done =
        rotation_names_of_mods(config, &live->rotation->mods, &names, error) &&
        (names.mods.text[0] == '\0' || (take_maps(live, names, &loaded, error) &&
                                        live_config_put_mods(live, &loaded.mods, error)));
    rotation_release(&loaded);
    return done;
}

static bool load_mod(LiveConfig *live, const char *name, Error *error) {
    ServerConfig config = *live->config;
    return (name[0] != '\0' || FAIL(error, "which one?")) &&
           name_list_add(&config.mods, name, error) && load_mods(live, &config, error);
}

// The changes that the rotation has for that map; none if the map is not in it.
static const RuleChanges *changes_for_map(const Rotation *rotation, const Map *map) {
    int32_t index = 0;
    while (index < EXTRA_MAP && rotation->maps[index] != map) {
        index++;
    }
    return &rotation->changes[index];
}

static ServerConfig config_for_map(const LiveConfig *live, const Map *map) {
    ServerConfig config = *live->config;
    if (!config_has_rotation(&config) && map != current_map(live)) {
        config_suit_map(&config, &live->rotation->mods, map);
    }
    return config;
}

Ruleset live_config_ruleset_for_map(const LiveConfig *live, const Map *map) {
    const ServerConfig config = config_for_map(live, map);
    return rotation_ruleset(live->rotation, &config, changes_for_map(live->rotation, map), map);
}

// With a NULL config, in whichever mode goes with the map.
static bool play(LiveConfig *live, const char *name, const ServerConfig *wanted, Error *error) {
    Rotation *rotation = live->rotation;
    const int32_t found = rotation_find(rotation, name);
    const bool is_loaded =
        found >= 0 && (wanted == NULL || map_check_rules(rotation->maps[found], &rotation->mods,
                                                         wanted, &NO_CHANGES, error));
    Rotation extra = {0};
    bool done = is_loaded || take_maps(live, rotation_names_of_one(name), &extra, error);
    if (done) {
        const Map *map = is_loaded ? rotation->maps[found] : extra.maps[0];
        const ServerConfig config = wanted != NULL ? *wanted : config_for_map(live, map);
        const RuleChanges *changes = changes_for_map(rotation, map);
        done = map_check_rules(map, &rotation->mods, &config, changes, error);
        if (done) {
            *live->config = config;
            if (!is_loaded) {
                rotation_swap(rotation, EXTRA_MAP, &extra);
            }
            change_map(live, is_loaded ? found : EXTRA_MAP, changes);
        }
    }
    rotation_release(&extra);
    return done;
}

bool live_config_play_map(LiveConfig *live, const char *name_or_path, Error *error) {
    return play(live, name_or_path, NULL, error);
}

// On the current map, with the config's own rules and those changes.
static bool play_here(LiveConfig *live, const ServerConfig *config, const RuleChanges *changes,
                      Error *error) {
    if (!check_playable(live, &live->rotation->mods, config, changes, error)) {
        return false;
    }
    const Ruleset before = live_config_ruleset(live);
    const Ruleset after = rotation_ruleset(live->rotation, config, changes, current_map(live));
    *live->config = *config;
    live->rotation->current_changes = *changes;
    if (!rulesets_equal(&before, &after) || game_mod_has_failed(live->game)) {
        restart(live);
    }
    return true;
}

// Without a rotation, the map changes if it does not suit.
static bool choose_rules(const LiveConfig *live, const char *name, ServerConfig *config,
                         Ruleset *ruleset, bool *needs_other_map, Error *error) {
    const ModLibrary *mods = &live->rotation->mods;
    *config = *live->config;
    if (!config_choose_rules(config, mods, name, error) ||
        !ruleset_make(ruleset, mods, config, "", current_map(live), error)) {
        return false;
    }
    *needs_other_map =
        !config_has_rotation(config) && mode_choose(config_modes_for_map(config, current_map(live)),
                                                    ruleset->mode) != ruleset->mode;
    return *needs_other_map || check_playable(live, mods, config, &NO_CHANGES, error);
}

bool live_config_check_mode(const LiveConfig *live, const char *name, Ruleset *ruleset,
                            Error *error) {
    ServerConfig config;
    bool needs_other_map = false;
    return choose_rules(live, name, &config, ruleset, &needs_other_map, error);
}

bool live_config_play_mode(LiveConfig *live, const char *mode_or_mod, Error *error) {
    ServerConfig config;
    Ruleset ruleset;
    bool needs_other_map = false;
    return choose_rules(live, mode_or_mod, &config, &ruleset, &needs_other_map, error) &&
           (needs_other_map ? play(live, ruleset.mode->default_map, &config, error)
                            : play_here(live, &config, &NO_CHANGES, error));
}

static bool play_without_rules_mod(LiveConfig *live, Error *error) {
    ServerConfig config = *live->config;
    if (config.mode != MODE_BY_MAP) {
        return live_config_play_mode(live, mode_with_id(config.mode)->name, error);
    }
    config_drop_rules_mod(&config, &live->rotation->mods);
    return play_here(live, &config, &NO_CHANGES, error);
}

bool live_config_switch_mod(LiveConfig *live, const char *name_or_folder, ModSwitch to,
                            Error *error) {
    const bool was_loaded = mod_library_find(&live->rotation->mods, name_or_folder) != NULL;
    if (!load_mod(live, name_or_folder, error)) {
        return false;
    }
    const LibraryMod *entry = mod_library_find(&live->rotation->mods, name_or_folder);
    if (entry == NULL) {
        return FAIL(error, "%s is a built-in mode: choose it with mode", name_or_folder);
    }
    const Ruleset played = live_config_ruleset(live);
    const char *name = entry->mod->manifest.name;
    const bool was_on = was_loaded && ruleset_find_mod(&played, name) >= 0;
    const bool on = to == MOD_TOGGLE ? !was_on : to == MOD_ON;
    if (entry->mod->server != NULL) {
        return on ? live_config_play_mode(live, name, error)
                  : !was_on || play_without_rules_mod(live, error);
    }
    ServerConfig config = *live->config;
    const RuleChanges changes =
        rule_changes_without(&live->rotation->current_changes, &live->rotation->mods, entry->mod);
    return config_switch_mod(&config, &live->rotation->mods, entry->mod, on, error) &&
           play_here(live, &config, &changes, error);
}

// Says which map is to be played under `config`. If that takes other maps, it fills `maps`.
static bool choose_map(LiveConfig *live, const ServerConfig *config, const Ruleset *ruleset,
                       ExtraMapPolicy policy, Rotation *maps, int32_t *index, Error *error) {
    const Rotation *rotation = live->rotation;
    const bool renamed = !text_equal(config->map, live->config->map) ||
                         !text_equal(config->rotation, live->config->rotation);
    const bool keeps_extra = rotation->current == EXTRA_MAP && policy == KEEP_EXTRA_MAP && !renamed;
    *index = keeps_extra ? EXTRA_MAP : rotation->turn;
    const bool stays = *index == rotation->current && !renamed;
    if (keeps_extra) {
        return check_playable(live, &rotation->mods, config, &rotation->current_changes, error);
    }
    if (!renamed && rotation_check_rules(rotation, &rotation->mods, config, error) &&
        (!stays ||
         check_playable(live, &rotation->mods, config, &rotation->current_changes, error))) {
        return true;
    }
    // A host who names no map gets the mode's own.
    *index = 0;
    return (renamed || (config->map[0] == '\0' && !config_has_rotation(config))) &&
           take_maps(live, rotation_names_of_config(config, ruleset->mode), maps, error) &&
           rotation_check_rules(maps, &rotation->mods, config, error);
}

bool live_config_apply(LiveConfig *live, const ServerConfig *config, ExtraMapPolicy policy,
                       Error *error) {
    Rotation *rotation = live->rotation;
    Rotation maps = {0};
    Ruleset ruleset;
    int32_t index = 0;
    if (!load_mods(live, config, error) ||
        !ruleset_make(&ruleset, &rotation->mods, config, "", NULL, error) ||
        !choose_map(live, config, &ruleset, policy, &maps, &index, error)) {
        rotation_release(&maps);
        return false;
    }
    const ServerConfig *old = live->config;
    const bool new_map = maps.count > 0 || index != rotation->current;
    const Ruleset before = live_config_ruleset(live);
    const bool new_tunings = memcmp(&config->tunings, &old->tunings, sizeof(Tunings)) != 0 ||
                             config->mutators != old->mutators;
    const bool new_skill = config->skill != old->skill;
    *live->config = *config;
    log_set_json(config->log_json);
    if (new_skill) {
        server_event_emit(live->events, (ServerEvent){.kind = SERVER_EVENT_BOT_SKILL_CHANGED});
    }
    if (maps.count > 0) {
        Rotation earlier = *rotation;
        maps.mods = earlier.mods;
        earlier.mods = (ModLibrary){0};
        *rotation = maps;
        maps = earlier;
    }
    const Ruleset after = new_map ? before : live_config_ruleset(live);
    if (new_map) {
        change_map(live, index, &rotation->changes[index]);
    } else if (!rulesets_equal(&before, &after)) {
        restart(live);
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
