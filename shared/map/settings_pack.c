#include "shared/map/settings_pack.h"

#include "shared/base/text.h"

enum { TUNING_NAME_SIZE = 32 };

// Tunings are stored by name.
static void pack_tuning(Packer *packer, TuneZone *zone, MapTuning tuning) {
    char name[TUNING_NAME_SIZE];
    text_copy(name, sizeof name, packer_is_reading(packer) ? "" : map_tuning_name(tuning));
    int32_t value = zone->values[tuning];
    pack_text(packer, name, sizeof name);
    pack_int(packer, &value);
    if (packer_is_reading(packer) &&
        packer_expect(packer, map_tuning_named(name) != MAP_TUNING_COUNT, "a tuning is unknown")) {
        packer->failed = !tune_zone_set(zone, map_tuning_named(name),
                                        (double)value / MAP_TUNING_SCALE, packer->error);
    }
}

static void pack_zone(Packer *packer, MapSettings *settings, TuneZone zone) {
    const int32_t count = pack_up_to(packer, __builtin_popcountll(zone.tuned), MAP_TUNING_COUNT);
    for (MapTuning tuning = 0; tuning < MAP_TUNING_COUNT; tuning++) {
        if (packer_is_reading(packer) ? (int32_t)tuning < count : tune_zone_has(&zone, tuning)) {
            pack_tuning(packer, &zone, tuning);
        }
    }
    pack_lines(packer, zone.enter, sizeof zone.enter);
    pack_lines(packer, zone.leave, sizeof zone.leave);
    if (packer_is_reading_ok(packer)) {
        tune_zone_set_text(zone.enter, zone.enter);
        tune_zone_set_text(zone.leave, zone.leave);
        *LIST_ADD(settings->zones) = zone;
    }
}

void pack_settings(Packer *packer, MapSettings *settings) {
    const int32_t stored = pack_up_to(packer, MAP_SETTING_COUNT, MAP_SETTING_COUNT);
    for (MapSetting setting = 0; (int32_t)setting < stored; setting++) {
        const uint32_t value = pack_word(packer, (uint32_t)map_setting_get(settings, setting));
        if (packer_is_reading_ok(packer)) {
            packer->failed = !map_setting_set(settings, setting, value, packer->error);
        }
    }
    for (int32_t number = 1; number < MARK_NUMBERS; number++) {
        pack_bool(packer, &settings->open_switches[number]);
    }
    PACK_LIST(packer, settings, settings->zones, MARK_NUMBERS, pack_zone)
}
