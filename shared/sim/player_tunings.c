#include "shared/sim/player_tunings.h"

#include <string.h>

bool tuning_is_per_player(TuningId id) {
#define WEAPON_CASES(NAME, name)                                                                   \
    case TUNING_##name##_damage:                                                                   \
    case TUNING_##name##_reload:                                                                   \
    case TUNING_##name##_at_spawn:
    switch (id) {
        WEAPON_LIST(WEAPON_CASES)
    case TUNING_gravity:
    case TUNING_ground_accel:
    case TUNING_ground_speed:
    case TUNING_ground_friction:
    case TUNING_air_accel:
    case TUNING_air_speed:
    case TUNING_air_friction:
    case TUNING_jump_speed:
    case TUNING_air_jump_speed:
    case TUNING_hook_speed:
    case TUNING_hook_reach:
    case TUNING_hook_pull:
    case TUNING_hook_pull_speed:
    case TUNING_hook_hold_time:
    case TUNING_hammer_radius:
    case TUNING_hammer_hit_reload:
    case TUNING_hammer_knock:
    case TUNING_pistol_refill:
    case TUNING_max_ammo:
    case TUNING_max_health:
    case TUNING_max_armor:
    case TUNING_self_damage:
    case TUNING_pickup_radius:
    case TUNING_respawn_least:
    case TUNING_respawn_most:
    case TUNING_respawn_penalty:
    case TUNING_fov_base:
    case TUNING_sight_margin:
        return true;
    default:
        return false;
    }
}

static void derive_rules(PlayerTunings *table, PlayerId player) {
    Tunings tunings = table->common;
    bool has_own = false;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (player_tunings_get(table, player, id) != TUNING_UNSET) {
            tunings.values[id] = player_tunings_get(table, player, id);
            has_own = true;
        }
    }
    id_set_put(&table->tuned, player, has_own);
    table->of_player[player] = has_own ? &table->own_rules[player] : &table->rules;
    if (has_own) {
        table->own_rules[player] = rules_from_tunings(&tunings);
        table->own_rules[player].of_player = table->of_player;
    }
}

void player_tunings_set_common(PlayerTunings *table, const Tunings *common) {
    table->common = *common;
    table->rules = rules_from_tunings(common);
    table->rules.of_player = table->of_player;
    for (PlayerId player = 0; player < MAX_PLAYERS; player++) {
        table->of_player[player] = &table->rules;
        if (id_set_has(&table->tuned, player)) {
            derive_rules(table, player);
        }
    }
}

void player_tunings_set(PlayerTunings *table, PlayerTuning change) {
    assert(tuning_is_per_player(change.id));
    table->stored[change.player][change.id] = change.value - TUNING_UNSET;
    table->revisions[change.player]++;
    derive_rules(table, change.player);
}

void player_tunings_clear(PlayerTunings *table, PlayerId player) {
    if (id_set_has(&table->tuned, player)) {
        memset(table->stored[player], 0, sizeof table->stored[player]);
        table->revisions[player]++;
        derive_rules(table, player);
    }
}
