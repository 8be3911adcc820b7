#include "shared/map/tiled/tiled_settings.h"

#include "shared/base/text.h"
#include "shared/map/map_players.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_values.h"
#include "shared/map/tiled/tiled_writer.h"

#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 64, LIST_SIZE = 2048 };

#define SEPARATORS " \t\r\n,;="

// Returns whether there was another.
static bool take_item(const char **cursor, char item[NAME_SIZE]) {
    *cursor += strspn(*cursor, SEPARATORS);
    const size_t length = strcspn(*cursor, SEPARATORS);
    text_copy(item, MIN(length + 1, NAME_SIZE), *cursor);
    *cursor += length;
    return length > 0;
}

static const char *text_of(const cJSON *root, const char *name) {
    return json_text_or(tiled_property(root, name), "value", "");
}

static bool read_setting(const cJSON *root, MapSetting setting, MapSettings *settings,
                         Error *error) {
    const Property info = map_setting_property(setting);
    const cJSON *property = tiled_property(root, info.name);
    double value = 0;
    return property == NULL || (tiled_read_value(property, info, &value, error) &&
                                map_setting_set(settings, setting, value, error));
}

static bool read_open_switches(const cJSON *root, MapSettings *settings, Error *error) {
    char list[LIST_SIZE] = "";
    const cJSON *value = json_get(tiled_property(root, TILED_OPEN_SWITCHES), "value");
    if (cJSON_IsNumber(value)) {
        text_append(list, sizeof list, "%g", value->valuedouble);
    }
    const char *cursor = cJSON_IsString(value) ? value->valuestring : list;
    for (char item[NAME_SIZE]; take_item(&cursor, item);) {
        int64_t number = 0;
        if (!text_to_int(item, &number) || number < 1 || number >= MARK_NUMBERS) {
            return FAIL(error, "\"" TILED_OPEN_SWITCHES "\" must list numbers from 1 to %d",
                        MARK_NUMBERS - 1);
        }
        settings->open_switches[number] = true;
    }
    return true;
}

static bool refuse_tuning(const char *name, Error *error) {
    SpellingHint hint = {.typed = name};
    for (MapTuning tuning = 0; tuning < MAP_TUNING_COUNT; tuning++) {
        spelling_hint_consider(&hint, map_tuning_name(tuning));
    }
    return FAIL(error, "a map cannot tune \"%s\"; the nearest that it can is \"%s\"", name,
                hint.nearest);
}

static bool read_tunings(const char *text, MapSettings *settings, uint8_t zone, Error *error) {
    for (char name[NAME_SIZE]; take_item(&text, name);) {
        char item[NAME_SIZE];
        double value = 0;
        if (map_tuning_named(name) == MAP_TUNING_COUNT) {
            return refuse_tuning(name, error);
        }
        if (!take_item(&text, item) || !text_to_number(item, &value)) {
            return FAIL(error, "%s needs a number, as in \"gravity=600\"", name);
        }
        if (!tune_zone_set(map_settings_edit_zone(settings, zone), map_tuning_named(name), value,
                           error)) {
            return false;
        }
    }
    return true;
}

static void zone_property_name(int32_t zone, const char *suffix, char name[NAME_SIZE]) {
    if (zone == 0 && suffix[0] == '\0') {
        text_copy(name, NAME_SIZE, TILED_TUNE);
    } else {
        snprintf(name, NAME_SIZE, TILED_ZONE_PREFIX "%d%s", zone, suffix);
    }
}

static bool read_zone(const cJSON *root, MapSettings *settings, uint8_t zone, Error *error) {
    char name[NAME_SIZE];
    zone_property_name(zone, "_enter", name);
    if (text_of(root, name)[0] != '\0') {
        tune_zone_set_text(map_settings_edit_zone(settings, zone)->enter, text_of(root, name));
    }
    zone_property_name(zone, "_leave", name);
    if (text_of(root, name)[0] != '\0') {
        tune_zone_set_text(map_settings_edit_zone(settings, zone)->leave, text_of(root, name));
    }
    zone_property_name(zone, "", name);
    return read_tunings(text_of(root, name), settings, zone, error) ||
           FAIL_IN(error, "\"%s\"", name);
}

static bool read_players(const cJSON *root, Map *map, Error *error) {
    const cJSON *value = json_get(tiled_property(root, MAP_PLAYERS_PROPERTY), "value");
    double number = cJSON_IsNumber(value) ? value->valuedouble : 0;
    if ((cJSON_IsString(value) && !text_to_number(value->valuestring, &number)) || number < 0 ||
        number > MAP_MOST_PLAYERS) {
        return FAIL(error, "\"" MAP_PLAYERS_PROPERTY "\" must be a number from 0 to %d",
                    MAP_MOST_PLAYERS);
    }
    map->players = (int32_t)number;
    return true;
}

static void note_unless(bool is_read, Map *map, const Error *error) {
    if (!is_read) {
        map_note_unsupported(map, "the map: %s", error->text);
    }
}

void tiled_read_settings(const cJSON *root, Map *map) {
    Error error;
    note_unless(read_players(root, map, &error), map, &error);
    note_unless(read_open_switches(root, &map->settings, &error), map, &error);
    for (MapSetting setting = 0; setting < MAP_SETTING_COUNT; setting++) {
        note_unless(read_setting(root, setting, &map->settings, &error), map, &error);
    }
    for (int32_t zone = 0; zone < MARK_NUMBERS; zone++) {
        note_unless(read_zone(root, &map->settings, (uint8_t)zone, &error), map, &error);
    }
}

static void write_text(cJSON *root, const char *name, const char *text) {
    if (text[0] != '\0') {
        tiled_write_property(root, name, "string", cJSON_CreateString(text));
    }
}

static void write_zone(cJSON *root, const TuneZone *zone, int32_t number) {
    char list[LIST_SIZE] = "";
    for (MapTuning tuning = 0; tuning < MAP_TUNING_COUNT; tuning++) {
        if (tune_zone_has(zone, tuning)) {
            text_append(list, sizeof list, "%s%s=%.10g", list[0] != '\0' ? " " : "",
                        map_tuning_name(tuning), (double)zone->values[tuning] / MAP_TUNING_SCALE);
        }
    }
    const char *const parts[][2] = {{"", list}, {"_enter", zone->enter}, {"_leave", zone->leave}};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        char name[NAME_SIZE];
        zone_property_name(number, parts[i][0], name);
        write_text(root, name, parts[i][1]);
    }
}

void tiled_write_settings(cJSON *root, const MapSettings *settings) {
    for (MapSetting setting = 0; setting < MAP_SETTING_COUNT; setting++) {
        const Property info = map_setting_property(setting);
        const int32_t value = map_setting_get(settings, setting);
        if (value != 0) {
            tiled_write_value(root, info, value);
        }
    }
    char list[LIST_SIZE] = "";
    for (int32_t number = 1; number < MARK_NUMBERS; number++) {
        if (settings->open_switches[number]) {
            text_append(list, sizeof list, "%s%d", list[0] != '\0' ? " " : "", number);
        }
    }
    write_text(root, TILED_OPEN_SWITCHES, list);
    for (int32_t zone = 0; zone < settings->zones.count; zone++) {
        write_zone(root, &settings->zones.items[zone], zone);
    }
}
