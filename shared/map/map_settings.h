// What a map sets for its races as a whole. Other modes ignore all of it.
#pragma once

#include "shared/base/error.h"
#include "shared/map/mark.h"
#include "shared/map/property.h"

typedef enum {
    TEAMS_OPTIONAL,
    TEAMS_NONE,
    TEAMS_REQUIRED, // the start kills a tee that has no teammate
    TEAMS_SOLO,     // everyone races alone
    TEAM_RULE_COUNT
} TeamRule;

// X(name, type, max). Each is 0 unless the map sets it. Packed maps store the position.
// clang-format off
#define MAP_SETTING_LIST(X) \
    X(ddnet_rules, FLAG, 1)   /* DDNet's hammer, pistol, pickups and deaths */ \
    X(old_laser, FLAG, 1)     /* beams never hit their owner, and the puller pulls toward them */ \
    X(no_hit, FLAG, 1)        /* tees spawn as if they had touched these two marks */ \
    X(endless_hook, FLAG, 1) \
    X(pauseable, FLAG, 1)     /* a tee at rest may leave the world */ \
    X(show_others, FLAG, 1)   /* racers see those on other stages */ \
    X(teams, CHOICE, TEAM_RULE_COUNT - 1) \
    X(freeze_seconds, NUMBER, 30) /* in place of the tuning `freeze_time` */

// The host's tunings that a map may replace: X(name, min, max), in the units of tuning_list.h.
#define MAP_TUNING_LIST(X) \
    X(gravity, -250000, 250000) \
    X(ground_accel, -250000, 250000) X(ground_speed, 0, 100000) X(ground_friction, -60, 60) \
    X(takeoff_friction, -72, 72) X(air_accel, -250000, 250000) X(air_speed, 0, 100000) \
    X(air_friction, -60, 60) X(jump_speed, -100000, 100000) X(air_jump_speed, -100000, 100000) \
    X(slowdown_start, 0, 1000000) X(slowdown_range, 1, 1000000) X(slowdown_factor, 1, 1000) \
    X(hook_speed, 0, 100000) X(hook_reach, 0, 20000) X(hook_pull, -250000, 250000) \
    X(hook_pull_speed, 0, 100000) X(hook_hold_time, 0, 100000) \
    X(hammer_knock, -12000, 12000) X(hammer_lift, -12000, 12000) X(blast_knock, -12000, 12000) \
    X(puller_knock, -12000, 12000) X(beam_reach, 0, 4000) X(beam_pause, 0, 100000) \
    X(pistol_speed, -50000, 50000) X(pistol_fall, -2000000, 2000000) X(pistol_life, 0, 1000) \
    X(grenade_speed, -50000, 50000) X(grenade_fall, -2000000, 2000000) X(grenade_life, 0, 1000) \
    X(hammer_reload, 0, 100000) X(hammer_hit_reload, 0, 100000) X(pistol_reload, 0, 100000) \
    X(puller_reload, 0, 100000) X(grenade_reload, 0, 100000) X(laser_reload, 0, 100000) \
    X(ninja_reload, 0, 100000)

// Tunings that only a map can set: X(name, min, max, unit, default).
#define MAP_ONLY_TUNING_LIST(X) \
    X(jetpack_accel, -250000, 250000, ACCEL, 1637) \
    X(wall_bounce, 0, 1, RATIO, 0)       /* the share of speed that a tee keeps */ \
    X(floor_bounce, 0, 1, RATIO, 0)      /* likewise, and at a ceiling */ \
    X(race_bounces, 0, 100, NUMBER, 100) /* of a beam */ \
    X(bounce_cost, 0, 4000, LENGTH, 0)   /* taken from a beam's reach */ \
    X(tee_collision, 0, 1, NUMBER, 1) \
    X(tee_hooking, 0, 1, NUMBER, 1)
// clang-format on

#define MAP_SETTING_ID(name, ...) MAP_SETTING_##name,
typedef enum { MAP_SETTING_LIST(MAP_SETTING_ID) MAP_SETTING_COUNT } MapSetting;
#undef MAP_SETTING_ID

#define MAP_TUNING_ID(name, ...) MAP_TUNING_##name,
typedef enum {
    MAP_TUNING_LIST(MAP_TUNING_ID) MAP_ONLY_TUNING_LIST(MAP_TUNING_ID) MAP_TUNING_COUNT
} MapTuning;
#undef MAP_TUNING_ID
_Static_assert(MAP_TUNING_COUNT <= 64, "widen TuneZone.tuned");

enum { MAP_TUNING_SCALE = 1000, ZONE_TEXT_SIZE = 256 };

// The tunings under `tune_zone` marks of one number. Number 0 is the rest of the map.
typedef struct {
    uint64_t tuned;                                    // a bit for each MapTuning that it sets
    int32_t values[MAP_TUNING_COUNT];                  // in thousandths
    char enter[ZONE_TEXT_SIZE], leave[ZONE_TEXT_SIZE]; // lines for a tee that does so
} TuneZone;

#define MAP_SETTING_MEMBER(name, ...) int32_t name;
typedef struct {
    MAP_SETTING_LIST(MAP_SETTING_MEMBER)
    bool open_switches[MARK_NUMBERS]; // they start off
    LIST(TuneZone) zones;             // by number, up to the highest that is set
} MapSettings;
#undef MAP_SETTING_MEMBER

Property map_setting_property(MapSetting setting);
int32_t map_setting_get(const MapSettings *settings, MapSetting setting);
// Fails outside the setting's range, and names it.
bool map_setting_set(MapSettings *settings, MapSetting setting, double value, Error *error);

const char *map_tuning_name(MapTuning tuning);
// MAP_TUNING_COUNT if there is none.
MapTuning map_tuning_named(const char *name);

// Adds the zone if need be.
TuneZone *map_settings_edit_zone(MapSettings *settings, uint8_t number);

// A value outside the tuning's limits fails, and the nearest within them is set.
bool tune_zone_set(TuneZone *zone, MapTuning tuning, double value, Error *error);

// Sets `enter` or `leave` to valid lines, cut to fit.
void tune_zone_set_text(char out[ZONE_TEXT_SIZE], const char *text);

static inline bool tune_zone_has(const TuneZone *zone, MapTuning tuning) {
    return (zone->tuned >> tuning & 1) != 0;
}

// NULL if the map says nothing of it.
static inline const TuneZone *map_settings_zone(const MapSettings *settings, int32_t number) {
    return number < settings->zones.count ? &settings->zones.items[number] : NULL;
}

void map_settings_copy(MapSettings *copy, const MapSettings *settings);
void map_settings_release(MapSettings *settings);

// Of what changes play. It returns `hash` itself for a map that sets nothing.
uint64_t map_settings_hash(uint64_t hash, const MapSettings *settings);
