#include "shared/mod/mod_manifest.h"

#include "shared/base/json_fields.h"
#include "shared/base/text.h"
#include "shared/mod/mod_api.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

bool mod_name_is_valid(const char *name, size_t size) {
    const size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
    return length > 0 && length < size && name[length] == '\0' && name[0] != '-';
}

static bool read_version(const cJSON *json, const char *key, int32_t newest, int32_t *version,
                         Error *error) {
    return json_int(json, key, 1, INT32_MAX, version, error) &&
           (*version <= newest ||
            FAIL(error, "\"%s\" is %d, and this release knows up to %d: update Hookline", key,
                 *version, newest));
}

// A text that is too long is cut, since it is only shown.
static bool read_text(const cJSON *object, const char *key, char *out, size_t size, Error *error) {
    const cJSON *item = json_get(object, key);
    if (cJSON_IsString(item)) {
        text_copy(out, size, item->valuestring);
        text_trim(out);
    }
    return item == NULL || cJSON_IsNull(item) || cJSON_IsString(item) ||
           FAIL(error, "\"%s\" must be text", key);
}

static bool read_name(const cJSON *json, ModManifest *manifest, Error *error) {
    const char *name = json_text_or(json, "name", "");
    if (!mod_name_is_valid(name, sizeof manifest->name)) {
        return FAIL(error, "\"name\" must be 1 to %d letters from a to z, digits, - or _",
                    MOD_NAME_SIZE - 1);
    }
    text_copy(manifest->name, sizeof manifest->name, name);
    return mode_named(name) == NULL || FAIL(error, "\"name\" is that of a built-in mode");
}

static bool read_mode(const cJSON *json, ModManifest *manifest, Error *error) {
    char name[MOD_NAME_SIZE] = "";
    if (!read_text(json, "mode", name, sizeof name, error)) {
        return false;
    }
    manifest->mode = mode_named(name);
    return name[0] == '\0' || manifest->mode != NULL ||
           FAIL(error, "\"mode\" is \"%s\", which is no built-in mode", name);
}

static bool read_teams(const cJSON *json, ModManifest *manifest, Error *error) {
    const cJSON *teams = json_get(json, "teams");
    if (teams != NULL && !cJSON_IsObject(teams)) {
        return FAIL(error, "\"teams\" must be like {\"red\": \"Wolves\", \"blue\": \"Sheep\"}");
    }
    return read_text(teams, "red", manifest->team_names[TEAM_RED], NAME_SIZE, error) &&
           read_text(teams, "blue", manifest->team_names[TEAM_BLUE], NAME_SIZE, error);
}

static bool read_setting(const cJSON *json, ModSetting *setting, Error *error) {
    if (!mod_name_is_valid(json->string, sizeof setting->name)) {
        return FAIL(error, "its name must be 1 to %d letters from a to z, digits, - or _",
                    MOD_KEY_SIZE - 1);
    }
    *setting = (ModSetting){.min = -MOD_MAX_FLOAT, .max = MOD_MAX_FLOAT};
    text_copy(setting->name, sizeof setting->name, json->string);
    if (!cJSON_IsObject(json) || json_get(json, "default") == NULL) {
        return FAIL(error, "it must be like {\"default\": 3, \"min\": 1, \"max\": 10}");
    }
    return json_field_number(json, "min", setting->min, setting->max, &setting->min, error) &&
           json_field_number(json, "max", setting->min, setting->max, &setting->max, error) &&
           json_field_number(json, "default", setting->min, setting->max, &setting->default_value,
                             error) &&
           read_text(json, "description", setting->description, sizeof setting->description, error);
}

static bool read_settings(const cJSON *json, ModManifest *manifest, Error *error) {
    const cJSON *settings = json_get(json, "settings");
    if (settings != NULL &&
        (!cJSON_IsObject(settings) || cJSON_GetArraySize(settings) > MOD_MAX_SETTINGS)) {
        return FAIL(error, "\"settings\" must be an object with at most %d members",
                    MOD_MAX_SETTINGS);
    }
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, settings) {
        if (mod_manifest_find_setting(manifest, item->string) >= 0) {
            return FAIL(error, "the setting \"%s\" is given twice", item->string);
        }
        if (!read_setting(item, &manifest->settings[manifest->setting_count++], error)) {
            return FAIL_IN(error, "the setting \"%s\"", item->string);
        }
    }
    return true;
}

static bool read_manifest(const cJSON *json, ModManifest *manifest, Error *error) {
    int32_t version = 0;
    return (cJSON_IsObject(json) || FAIL(error, "it is not a JSON object")) &&
           read_version(json, "version", MOD_MANIFEST_VERSION, &version, error) &&
           read_version(json, "api", MOD_API_VERSION, &manifest->api, error) &&
           read_name(json, manifest, error) &&
           read_text(json, "title", manifest->title, sizeof manifest->title, error) &&
           read_text(json, "description", manifest->description, sizeof manifest->description,
                     error) &&
           read_mode(json, manifest, error) && read_teams(json, manifest, error) &&
           read_settings(json, manifest, error);
}

bool mod_manifest_parse(const char *text, size_t size, ModManifest *manifest, Error *error) {
    *manifest = (ModManifest){0};
    cJSON *json = json_parse(text, size, error);
    const bool done = json != NULL && read_manifest(json, manifest, error);
    cJSON_Delete(json);
    if (manifest->title[0] == '\0') {
        text_copy(manifest->title, sizeof manifest->title, manifest->name);
    }
    return done;
}

int32_t mod_manifest_find_setting(const ModManifest *manifest, const char *name) {
    for (int32_t i = 0; i < manifest->setting_count && strlen(name) < MOD_KEY_SIZE; i++) {
        if (text_equal_ignoring_case(manifest->settings[i].name, name)) {
            return i;
        }
    }
    return -1;
}

ModSettings mod_manifest_defaults(const ModManifest *manifest) {
    ModSettings settings = {0};
    for (int32_t i = 0; i < manifest->setting_count; i++) {
        settings.values[i] = manifest->settings[i].default_value;
    }
    return settings;
}
