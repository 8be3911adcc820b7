#include "shared/map/map_settings.h"

#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <math.h>
#include <string.h>

#define TUNING_ROW(name, min, max) {#name, min, max},
#define MAP_ONLY_ROW(name, min, max, ...) {#name, min, max},
static const struct {
    const char *name;
    int32_t min, max;
} TUNINGS[MAP_TUNING_COUNT] = {MAP_TUNING_LIST(TUNING_ROW) MAP_ONLY_TUNING_LIST(MAP_ONLY_ROW)};

static const char *team_rule_name(int32_t rule) {
    static const char *const NAMES[TEAM_RULE_COUNT] = {"optional", "none", "required", "solo"};
    return NAMES[rule];
}

Property map_setting_property(MapSetting setting) {
#define SETTING_ROW(name, type, max) {#name, PROPERTY_##type, 0, max, team_rule_name},
    static const Property INFO[MAP_SETTING_COUNT] = {MAP_SETTING_LIST(SETTING_ROW)};
    return INFO[setting];
}

int32_t map_setting_get(const MapSettings *settings, MapSetting setting) {
#define SETTING_VALUE(name, ...) settings->name,
    const int32_t values[MAP_SETTING_COUNT] = {MAP_SETTING_LIST(SETTING_VALUE)};
    return values[setting];
}

bool map_setting_set(MapSettings *settings, MapSetting setting, double value, Error *error) {
    const Property info = map_setting_property(setting);
    if (value != floor(value) || value < 0 || value > info.max) {
        return FAIL(error, "\"%s\" must be a whole number from 0 to %d", info.name, info.max);
    }
#define SETTING_ADDRESS(name, ...) &settings->name,
    int32_t *const members[MAP_SETTING_COUNT] = {MAP_SETTING_LIST(SETTING_ADDRESS)};
    *members[setting] = (int32_t)value;
    return true;
}

const char *map_tuning_name(MapTuning tuning) {
    return TUNINGS[tuning].name;
}

MapTuning map_tuning_named(const char *name) {
    MapTuning tuning = 0;
    while (tuning < MAP_TUNING_COUNT && !text_equal_ignoring_case(name, TUNINGS[tuning].name)) {
        tuning++;
    }
    return tuning;
}

TuneZone *map_settings_edit_zone(MapSettings *settings, uint8_t number) {
    while (settings->zones.count <= number) {
        *LIST_ADD(settings->zones) = (TuneZone){0};
    }
    return &settings->zones.items[number];
}

bool tune_zone_set(TuneZone *zone, MapTuning tuning, double value, Error *error) {
    const double limited = fmax(fmin(value, TUNINGS[tuning].max), TUNINGS[tuning].min);
    zone->tuned |= (uint64_t)1 << tuning;
    zone->values[tuning] = (int32_t)lround(limited * MAP_TUNING_SCALE);
    return limited == value || FAIL(error, "%s must be from %d to %d", TUNINGS[tuning].name,
                                    TUNINGS[tuning].min, TUNINGS[tuning].max);
}

void tune_zone_set_text(char out[ZONE_TEXT_SIZE], const char *text) {
    char lines[ZONE_TEXT_SIZE] = "";
    for (const char *line = text; *line != '\0'; line += strspn(line, "\r\n")) {
        const size_t length = strcspn(line, "\r\n");
        char raw[ZONE_TEXT_SIZE] = "";
        text_append(raw, sizeof raw, "%.*s", (int)length, line);
        const size_t used = strlen(lines);
        if (length > 0 && used + 2 < sizeof lines) {
            lines[used] = '\n';
            text_copy(lines + used + (used > 0), sizeof lines - used - 1, raw);
        }
        line += length;
    }
    memcpy(out, lines, sizeof lines);
}

void map_settings_copy(MapSettings *copy, const MapSettings *settings) {
    *copy = *settings;
    memset(&copy->zones, 0, sizeof copy->zones);
    for (int32_t i = 0; i < settings->zones.count; i++) {
        *LIST_ADD(copy->zones) = settings->zones.items[i];
    }
}

void map_settings_release(MapSettings *settings) {
    free(settings->zones.items);
}

static uint64_t hash_value(const char *name, int32_t number, int32_t value) {
    return hash_add(hash_bytes((uint64_t)number, name, strlen(name)), (uint32_t)value);
}

// A sum over names, so that the lists can be extended and reordered.
uint64_t map_settings_hash(uint64_t hash, const MapSettings *settings) {
    for (MapSetting setting = 0; setting < MAP_SETTING_COUNT; setting++) {
        const int32_t value = map_setting_get(settings, setting);
        if (value != 0 && setting != MAP_SETTING_show_others) {
            hash += hash_value(map_setting_property(setting).name, 0, value);
        }
    }
    for (int32_t number = 0; number < MARK_NUMBERS; number++) {
        hash += settings->open_switches[number] ? hash_value("open_switches", number, 1) : 0;
        const TuneZone *zone = map_settings_zone(settings, number);
        for (MapTuning tuning = 0; zone != NULL && tuning < MAP_TUNING_COUNT; tuning++) {
            if (tune_zone_has(zone, tuning)) {
                hash += hash_value(TUNINGS[tuning].name, number, zone->values[tuning]);
            }
        }
    }
    return hash;
}
