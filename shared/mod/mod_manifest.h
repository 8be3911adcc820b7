// mod.json: what a mod is called, what it builds on, and its settings.
#pragma once

#include "shared/base/limits.h"
#include "shared/net/protocol/mod_types.h"
#include "shared/sim/mode.h"

enum { MOD_MANIFEST_VERSION = 1, MOD_KEY_SIZE = 32 };

typedef struct {
    char name[MOD_KEY_SIZE];
    char description[TITLE_SIZE];
    float default_value, min, max;
} ModSetting;

typedef struct {
    char name[MOD_NAME_SIZE];
    char title[NAME_SIZE];
    char description[CHAT_SIZE]; // may be empty
    int32_t api;
    const Mode *mode;                       // NULL for whichever the host has chosen
    char team_names[TEAM_COUNT][NAME_SIZE]; // empty for the usual one
    int32_t setting_count;
    ModSetting settings[MOD_MAX_SETTINGS];
} ModManifest;

// `text[size]` must be NUL.
bool mod_manifest_parse(const char *text, size_t size, ModManifest *manifest, Error *error);

// For mods, their pages and their commands: letters, digits, - and _, which fit in `size`.
bool mod_name_is_valid(const char *name, size_t size);

// Its index, or -1.
int32_t mod_manifest_find_setting(const ModManifest *manifest, const char *name);

ModSettings mod_manifest_defaults(const ModManifest *manifest);
