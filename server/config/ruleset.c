#include "server/config/ruleset.h"

#include "shared/base/text.h"

int32_t ruleset_find_mod(const Ruleset *ruleset, const char *name) {
    int32_t slot = ruleset->mod_count - 1;
    while (slot >= 0 && !text_equal_ignoring_case(ruleset->mods[slot].mod->manifest.name, name)) {
        slot--;
    }
    return slot;
}

int32_t ruleset_rules_slot(const Ruleset *ruleset) {
    int32_t slot = ruleset->mod_count - 1;
    while (slot >= 0 && !ruleset->mods[slot].has_rules) {
        slot--;
    }
    return slot;
}

const char *ruleset_name(const Ruleset *ruleset) {
    const int32_t slot = ruleset_rules_slot(ruleset);
    return slot >= 0 ? ruleset->mods[slot].mod->manifest.name : ruleset->mode->name;
}

const char *ruleset_title(const Ruleset *ruleset) {
    const int32_t slot = ruleset_rules_slot(ruleset);
    return slot >= 0 ? ruleset->mods[slot].mod->manifest.title : ruleset->mode->title;
}

bool rulesets_equal(const Ruleset *a, const Ruleset *b) {
    bool equal = a->mode == b->mode && a->mod_count == b->mod_count;
    for (int32_t slot = 0; equal && slot < a->mod_count; slot++) {
        equal = a->mods[slot].mod == b->mods[slot].mod;
        for (int32_t i = 0; i < MOD_MAX_SETTINGS; i++) {
            equal = equal && a->mods[slot].settings.values[i] == b->mods[slot].settings.values[i];
        }
    }
    return equal;
}

static bool add_mod(Ruleset *ruleset, Mod *mod, Error *error) {
    if (ruleset_find_mod(ruleset, mod->manifest.name) >= 0) {
        return true;
    }
    const int32_t rules_slot = ruleset_rules_slot(ruleset);
    if (mod->server != NULL && rules_slot >= 0) {
        return FAIL(error, "%s and %s both have rules, and a match can have only one such mod",
                    ruleset->mods[rules_slot].mod->manifest.name, mod->manifest.name);
    }
    if (ruleset->mod_count == MAX_MODS) {
        return FAIL(error, "a match can have at most %d mods", MAX_MODS);
    }
    ruleset->mods[ruleset->mod_count++] =
        (ActiveMod){mod, mod->server != NULL, mod_manifest_defaults(&mod->manifest)};
    return true;
}

// Leaves `mode` as it is unless the list names one.
static bool add_named(Ruleset *ruleset, const ModLibrary *library, const NameList *names,
                      Error *error) {
    FOR_EACH_NAME (name, *names) {
        const LibraryMod *entry = mod_library_find(library, name);
        if (mode_named(name) != NULL) {
            ruleset->mode = mode_named(name);
        } else if (entry == NULL) {
            return FAIL(error, "there is no mode or mod \"%s\"", name);
        } else if (!add_mod(ruleset, entry->mod, error)) {
            return false;
        }
    }
    return true;
}

static bool apply_setting(Ruleset *ruleset, const ModLibrary *library, const HostModSetting *given,
                          Error *error) {
    const LibraryMod *entry = mod_library_find(library, given->mod);
    if (entry == NULL) {
        return FAIL(error, "the server has no such mod");
    }
    const ModManifest *manifest = &entry->mod->manifest;
    const int32_t index = mod_manifest_find_setting(manifest, given->name);
    if (index < 0) {
        error_set(error, "there is no such setting; the mod has:%s",
                  manifest->setting_count == 0 ? " none" : "");
        for (int32_t i = 0; i < manifest->setting_count; i++) {
            text_append(error->text, sizeof error->text, " %s", manifest->settings[i].name);
        }
        return false;
    }
    const ModSetting *setting = &manifest->settings[index];
    const float value = (float)CLAMP(given->value, -1e30, 1e30);
    if (value < setting->min || value > setting->max) {
        return FAIL(error, "it must be from %g to %g", (double)setting->min, (double)setting->max);
    }
    const int32_t slot = ruleset_find_mod(ruleset, manifest->name);
    if (slot >= 0) {
        ruleset->mods[slot].settings.values[index] = value;
    }
    return true;
}

static bool merge(Ruleset *ruleset, const Ruleset *base, const Ruleset *changes, Error *error) {
    const bool replaces_rules = changes->mode != NULL || ruleset_rules_slot(changes) >= 0;
    *ruleset = (Ruleset){.mode = changes->mode != NULL ? changes->mode : base->mode};
    bool done = true;
    for (int32_t i = 0; done && i < base->mod_count; i++) {
        done = (replaces_rules && base->mods[i].has_rules) ||
               add_mod(ruleset, base->mods[i].mod, error);
    }
    for (int32_t i = 0; done && i < changes->mod_count; i++) {
        done = add_mod(ruleset, changes->mods[i].mod, error);
    }
    const int32_t slot = ruleset_rules_slot(ruleset);
    if (slot >= 0 && ruleset->mods[slot].mod->manifest.mode != NULL) {
        ruleset->mode = ruleset->mods[slot].mod->manifest.mode;
    }
    return done;
}

bool ruleset_make(Ruleset *ruleset, const ModLibrary *library, const ServerConfig *config,
                  const char *changes, const Map *map, Error *error) {
    Ruleset base = {.mode = config_mode(config, map)};
    Ruleset changed = {0};
    NameList names = {0};
    if (!add_named(&base, library, &config->mods, error) ||
        !name_list_split(&names, changes, '+', error) ||
        !add_named(&changed, library, &names, error) || !merge(ruleset, &base, &changed, error)) {
        return false;
    }
    for (int32_t i = 0; i < config->mod_settings.count; i++) {
        const HostModSetting *given = &config->mod_settings.items[i];
        if (!apply_setting(ruleset, library, given, error)) {
            return FAIL_IN(error, "the mod setting %s.%s", given->mod, given->name);
        }
    }
    return true;
}
