#include "shared/sim/map_rules.h"

#include "shared/sim/mode.h"
#include "shared/sim/terrain.h"

_Static_assert((int32_t)MAP_TUNING_SCALE == (int32_t)TUNING_SCALE,
               "maps store tunings as hosts do");

enum { DDNET_PISTOL_SPEED = 1400 * UNIT / STEPS_PER_SECOND, DDNET_PICKUP_RADIUS = 48 * UNIT };

static TuningInfo info_of(MapTuning tuning) {
#define HOST_ID(name, ...) TUNING_##name,
#define MAP_ONLY_INFO(name, min, max, unit_name, ...)                                              \
    {.unit = TUNING_UNIT_##unit_name, .offset = offsetof(Rules, name)},
    static const TuningId HOST_IDS[] = {MAP_TUNING_LIST(HOST_ID)};
    static const TuningInfo MAP_ONLY[] = {MAP_ONLY_TUNING_LIST(MAP_ONLY_INFO)};
    return (int32_t)tuning < COUNT_OF(HOST_IDS) ? *tuning_info(HOST_IDS[tuning])
                                                : MAP_ONLY[(int32_t)tuning - COUNT_OF(HOST_IDS)];
}

static int32_t *member_of(Rules *rules, MapTuning tuning) {
    return (int32_t *)(void *)((char *)rules + info_of(tuning).offset);
}

static bool changes_rules(const MapSettings *settings) {
    return settings->ddnet_rules != 0 || settings->freeze_seconds != 0 || settings->zones.count > 0;
}

int32_t map_zone_at(const Map *map, Vec point) {
    const Mark *zone = marks_have(&map->marks, MARK_TUNE_ZONE)
                           ? mark_span_find(terrain_marks_at(map, point), MARK_TUNE_ZONE)
                           : NULL;
    return zone != NULL ? zone->number : 0;
}

const Rules *rules_in_zone(const Rules *rules, const Map *map, int32_t zone, Rules *scratch) {
    const MapSettings *settings = &map->settings;
    if (!changes_rules(settings)) {
        return rules;
    }
    *scratch = *rules;
    if (settings->ddnet_rules != 0) {
        scratch->weapons[WEAPON_PISTOL].speed = DDNET_PISTOL_SPEED;
        scratch->weapons[WEAPON_PISTOL].fall = 0;
        scratch->pickup_radius = DDNET_PICKUP_RADIUS;
    }
    if (settings->freeze_seconds != 0) {
        scratch->freeze_time = settings->freeze_seconds * STEPS_PER_SECOND;
    }
    const TuneZone *tuned = map_settings_zone(settings, zone);
    for (uint64_t left = tuned != NULL ? tuned->tuned : 0; left != 0; left &= left - 1) {
        const MapTuning tuning = (MapTuning)__builtin_ctzll(left);
        *member_of(scratch, tuning) =
            tuning_in_step_units(info_of(tuning).unit, tuned->values[tuning]);
    }
    if (scratch->slowdown_factor != rules->slowdown_factor) {
        scratch->slowdown_log2 = ratio_log2(scratch->slowdown_factor);
    }
    return scratch;
}

const Rules *rules_for_tee(const Rules *rules, const Map *map, const State *state, PlayerId id,
                           Rules *scratch) {
    const Rules *own = rules_for(rules, id);
    if (!changes_rules(&map->settings) ||
        !stage_mode(&state->stages[state->players[id].stage])->race) {
        return own;
    }
    return rules_in_zone(own, map, map_zone_at(map, state->tees[id].position), scratch);
}

int32_t map_rules_at(const Map *map, Vec point) {
    return changes_rules(&map->settings) ? 1 + map_zone_at(map, point) : 0;
}

Rules rules_upper_bound(const Rules *rules, const Map *map) {
    Rules scratch;
    Rules bound = *rules_in_zone(rules, map, MARK_NUMBERS, &scratch);
    for (int32_t zone = 0; zone < map->settings.zones.count; zone++) {
        Rules tuned = *rules_in_zone(rules, map, zone, &scratch);
        for (MapTuning tuning = 0; tuning < MAP_TUNING_COUNT; tuning++) {
            int32_t *largest = member_of(&bound, tuning);
            *largest = MAX(*largest, int_abs(*member_of(&tuned, tuning)));
        }
    }
    return bound;
}
