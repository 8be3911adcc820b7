#include "shared/map/classic/classic_tunings.h"

#include "shared/base/text.h"
#include "shared/map/mark_limits.h"

#include <math.h>

typedef enum {
    SCALED,      // times `factor`
    FRICTION,    // the share of speed that is kept in a tick; `factor` ticks make a second
    DELAY,       // milliseconds, cut to whole ticks; and `factor` more of those
    CURVATURE,   // of the weapon whose speed is in the row before
    HOLD_TIME,   // seconds, of which the last 0.05 do not count
    UP_TO,       // anything over `factor` is as good as that
    IS_NOT_ZERO, // a switch
    BULLET,      // for freeze bullets alone
} Conversion;

#define TO(name) MAP_TUNING_##name

// A name that sets two of Hookline's has two rows. Where Hookline's default is not exactly DDNet's,
// to play alike at another tick rate, the factor is their ratio.
static const struct {
    const char *name;
    double usual;
    MapTuning tuning;
    Conversion conversion;
    double factor;
} ROWS[] = {
    {"gravity", 0.5, TO(gravity), SCALED, 2500},
    {"ground_control_speed", 10, TO(ground_speed), SCALED, 50},
    {"ground_control_accel", 2, TO(ground_accel), SCALED, 2500},
    {"ground_friction", 0.5, TO(ground_friction), FRICTION, 50},
    {"ground_friction", 0.5, TO(takeoff_friction), FRICTION, 60},
    {"ground_jump_impulse", 13.2, TO(jump_speed), SCALED, 665 / 13.2},
    {"air_jump_impulse", 12, TO(air_jump_speed), SCALED, 602.0 / 12},
    {"air_control_speed", 5, TO(air_speed), SCALED, 50},
    {"air_control_accel", 1.5, TO(air_accel), SCALED, 2500},
    {"air_friction", 0.95, TO(air_friction), FRICTION, 50},
    {"hook_length", 380, TO(hook_reach), SCALED, 1},
    {"hook_fire_speed", 80, TO(hook_speed), SCALED, 48},
    {"hook_drag_accel", 3, TO(hook_pull), SCALED, 2500},
    {"hook_drag_speed", 15, TO(hook_pull_speed), SCALED, 50},
    {"hook_duration", 1.25, TO(hook_hold_time), HOLD_TIME, 0},
    {"velramp_start", 550, TO(slowdown_start), SCALED, 1},
    {"velramp_range", 2000, TO(slowdown_range), SCALED, 1},
    {"velramp_curvature", 1.4, TO(slowdown_factor), SCALED, 1},
    {"gun_speed", 1400, TO(pistol_speed), SCALED, 1},
    {"gun_curvature", 0, TO(pistol_fall), CURVATURE, 0},
    {"gun_lifetime", 2, TO(pistol_life), SCALED, 1},
    {"grenade_speed", 1000, TO(grenade_speed), SCALED, 1},
    {"grenade_curvature", 7, TO(grenade_fall), CURVATURE, 0},
    {"grenade_lifetime", 2, TO(grenade_life), SCALED, 1},
    {"explosion_strength", 6, TO(blast_knock), SCALED, 100},
    {"shotgun_strength", 10, TO(puller_knock), SCALED, 50},
    {"hammer_strength", 1, TO(hammer_knock), SCALED, 500},
    {"hammer_strength", 1, TO(hammer_lift), SCALED, 45},
    {"jetpack_strength", 400, TO(jetpack_accel), SCALED, 2500.0 / 611},
    {"laser_reach", 800, TO(beam_reach), SCALED, 1},
    {"laser_bounce_delay", 150, TO(beam_pause), DELAY, 1},
    {"laser_bounce_num", 1000, TO(race_bounces), UP_TO, 100},
    {"laser_bounce_cost", 0, TO(bounce_cost), SCALED, 1},
    {"hammer_fire_delay", 125, TO(hammer_reload), DELAY, 0},
    {"hammer_hit_fire_delay", 320, TO(hammer_hit_reload), DELAY, 0},
    {"gun_fire_delay", 125, TO(pistol_reload), DELAY, 0},
    {"shotgun_fire_delay", 500, TO(puller_reload), DELAY, 0},
    {"grenade_fire_delay", 500, TO(grenade_reload), DELAY, 0},
    {"laser_fire_delay", 800, TO(laser_reload), DELAY, 0},
    {"ninja_fire_delay", 800, TO(ninja_reload), DELAY, 0},
    {"player_collision", 1, TO(tee_collision), IS_NOT_ZERO, 0},
    {"player_hooking", 1, TO(tee_hooking), IS_NOT_ZERO, 0},
    {"ground_elasticity_x", 0, TO(wall_bounce), UP_TO, 1},
    {"ground_elasticity_y", 0, TO(floor_bounce), UP_TO, 1},
    {"shotgun_speed", 500, MAP_TUNING_COUNT, BULLET, 0},
    {"shotgun_curvature", 0, MAP_TUNING_COUNT, BULLET, 0},
};
_Static_assert(COUNT_OF(ROWS) <= CLASSIC_MAX_TUNINGS, "make room");
enum { BULLET_SPEED = COUNT_OF(ROWS) - 2, BULLET_CURVATURE };

void classic_tunings_set(ClassicTunings *tunings, const char *name, double value) {
    for (int32_t row = 0; row < COUNT_OF(ROWS); row++) {
        if (text_equal_ignoring_case(name, ROWS[row].name)) {
            tunings->is_set[row] = value != ROWS[row].usual;
            tunings->values[row] = value;
        }
    }
}

static double value_of(const ClassicTunings *tunings, int32_t row) {
    return tunings->is_set[row] ? tunings->values[row] : ROWS[row].usual;
}

static double convert(const ClassicTunings *tunings, int32_t row) {
    const double value = value_of(tunings, row);
    const double factor = ROWS[row].factor;
    switch (ROWS[row].conversion) {
    case FRICTION:
        return (1 - value) * factor;
    case DELAY:
        return fmax(floor(value * BEATS_PER_SECOND / 1000) + factor, 1) / BEATS_PER_SECOND;
    case CURVATURE: // after d units it has dropped curvature * d² / 10,000
        return 2 * value * value_of(tunings, row - 1) * value_of(tunings, row - 1) / 10000;
    case HOLD_TIME:
        return fmax(value - 0.05, 0);
    case UP_TO:
        return fmin(value, factor);
    case IS_NOT_ZERO:
        return value != 0;
    default:
        return value * factor;
    }
}

static void note(Map *map, const ClassicTunings *tunings, int32_t row) {
    map_note_unsupported(map, "tuning past its limit: %s %g", ROWS[row].name,
                         value_of(tunings, row));
}

void classic_tunings_convert(const ClassicTunings *tunings, Map *map, uint8_t zone) {
    for (int32_t row = 0; row < BULLET_SPEED; row++) {
        const bool differs =
            tunings->is_set[row] || (ROWS[row].conversion == CURVATURE && tunings->is_set[row - 1]);
        if (differs && !tune_zone_set(map_settings_edit_zone(&map->settings, zone),
                                      ROWS[row].tuning, convert(tunings, row), &(Error){""})) {
            note(map, tunings, row);
        }
    }
}

void classic_tunings_apply_to_bullet(const ClassicTunings *tunings, Map *map, Mark *bullet) {
    if (!mark_set(bullet, MARK_FIELD_SPEED, round(value_of(tunings, BULLET_SPEED)), &(Error){""})) {
        note(map, tunings, BULLET_SPEED);
    }
    if (tunings->is_set[BULLET_CURVATURE]) {
        note(map, tunings, BULLET_CURVATURE);
    }
}
