#include "server/config/rules_choice.h"

#include "shared/base/text.h"

static const Mod *mod_named(const ModLibrary *library, const char *name) {
    const LibraryMod *entry = mod_library_find(library, name);
    return entry != NULL ? entry->mod : NULL;
}

static const Mod *rules_mod_of(const ServerConfig *config, const ModLibrary *library) {
    FOR_EACH_NAME (name, config->mods) {
        const Mod *mod = mod_named(library, name);
        if (mod != NULL && mod->server != NULL) {
            return mod;
        }
    }
    return NULL;
}

bool config_switch_mod(ServerConfig *config, const ModLibrary *library, const Mod *mod, bool on,
                       Error *error) {
    const NameList before = config->mods;
    config->mods = (NameList){0};
    bool was_on = false;
    FOR_EACH_NAME (name, before) {
        was_on = was_on || mod_named(library, name) == mod;
        if (on || mod_named(library, name) != mod) {
            name_list_add(&config->mods, name, error);
        }
    }
    return !on || was_on || name_list_add(&config->mods, mod->manifest.name, error);
}

RuleChanges rule_changes_without(const RuleChanges *changes, const ModLibrary *library,
                                 const Mod *mod) {
    NameList names = {0};
    Error error;
    name_list_split(&names, changes->text, '+', &error);
    RuleChanges kept = {""};
    FOR_EACH_NAME (name, names) {
        if (mod_named(library, name) != mod) {
            text_append(kept.text, sizeof kept.text, "%s%s", kept.text[0] != '\0' ? "+" : "", name);
        }
    }
    return kept;
}

static bool refuse_name(const ModLibrary *library, const char *name, Error *error) {
    int32_t unused = 0;
    option_mode(&(Option){.target = &unused}, name, error);
    for (int32_t i = 0; i < library->count; i++) {
        if (library->items[i].mod->server != NULL) {
            text_append(error->text, sizeof error->text, " %s",
                        library->items[i].mod->manifest.name);
        }
    }
    return false;
}

void config_drop_rules_mod(ServerConfig *config, const ModLibrary *library) {
    const Mod *mod = rules_mod_of(config, library);
    if (mod != NULL) {
        config_switch_mod(config, library, mod, false, &(Error){""});
        config->tunings.values[TUNING_score_limit] =
            config->score_limits[config_mode(config, NULL)->id];
    }
}

bool config_choose_rules(ServerConfig *config, const ModLibrary *library, const char *name,
                         Error *error) {
    const Mode *mode = mode_named(name);
    const Mod *old_mod = rules_mod_of(config, library);
    const Mod *new_mod = mode == NULL ? mod_named(library, name) : NULL;
    if (mode == NULL && (new_mod == NULL || new_mod->server == NULL)) {
        return refuse_name(library, name, error);
    }
    if (old_mod != new_mod) {
        config_drop_rules_mod(config, library);
    }
    if (mode != NULL) {
        config_change_mode(config, mode->id);
    } else if (old_mod != new_mod) {
        int32_t *limit = &config->tunings.values[TUNING_score_limit];
        config->score_limits[config_mode(config, NULL)->id] = *limit;
        *limit = 0;
    }
    return new_mod == NULL || config_switch_mod(config, library, new_mod, true, error);
}

// A mod that builds on any mode stays.
void config_suit_map(ServerConfig *config, const ModLibrary *library, const Map *map) {
    const Mod *mod = rules_mod_of(config, library);
    const Mode *own = mod != NULL ? mod->manifest.mode : NULL;
    const Mode *wanted = own != NULL ? own : config_mode(config, map);
    const MapModes modes = config_modes_for_map(config, map);
    const Mode *suited = mode_choose(modes, wanted);
    if (suited == wanted) {
        return;
    }
    if (own != NULL) {
        config_drop_rules_mod(config, library);
    }
    // Nobody named the new mode, so the next map may change it again.
    config_change_mode(config, suited == modes.by_default ? MODE_BY_MAP : suited->id);
}
