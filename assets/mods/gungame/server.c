// Gun game's rules: a kill gives the next weapon, and a hammer or a fall takes one back.
#include "ladder.h"

static int32_t levels;

static void equip(int32_t player, int32_t level) {
    const int32_t weapon = level_weapon(level, levels);
    hl_take_weapon(player, HL_WEAPON_NONE);
    hl_give_weapon(player, weapon, HL_UNLIMITED);
    hl_give_weapon(player, HL_WEAPON_HAMMER, HL_UNLIMITED);
    hl_set_aura(player, level >= levels - 1 ? HL_AURA_GLOWING : HL_AURA_NONE);
}

static void change_level(int32_t player, int32_t by) {
    const int32_t before = hl_player_score(player);
    const int32_t level = before + by < 0 ? 0 : before + by;
    if (level == before) {
        return;
    }
    // Outside a match, the ladder goes round.
    const int32_t score = hl_is_in_play() ? level : level % levels;
    hl_set_score(player, score);
    equip(player, score);
    const uint8_t change = by > 0 ? LEVEL_GAINED : LEVEL_LOST;
    hl_send_to_client(player, &change, sizeof change);
    if (by > 0 && level == levels - 1 && hl_is_in_play()) {
        hl_announce(HL_EVERYONE, hl_format("{1} needs one hammer kill", hl_name(player)));
    }
}

static void hide_weapon_pickups(void) {
    for (int32_t i = 0; i < hl_pickup_count(); i++) {
        if (hl_pickup_item(i) != HL_ITEM_HEALTH && hl_pickup_item(i) != HL_ITEM_ARMOR) {
            hl_hide_pickup(i);
        }
    }
}

void on_start(void) {
    levels = level_count();
    hl_tune("score_limit", (float)levels);
    hl_tune("kill_points", 0);
    hl_tune("instagib", 0);
    hl_tune("respawn_most", 1.5F);
    // So that no level holds a player up for long.
    hl_tune("pistol_damage", 2);
    hl_tune("hammer_damage", 4);
    hl_tune("ninja_damage", 10);
    hl_tune("ninja_time", 600);
    hide_weapon_pickups();
}

void on_round_start(int32_t round) {
    hide_weapon_pickups();
}

// Someone who comes late starts level with the last player.
void on_join(int32_t player) {
    int32_t lowest = levels;
    HL_FOR_EACH_PLAYER (other) {
        if (other != player && hl_is_playing(other) && hl_player_score(other) < lowest) {
            lowest = hl_player_score(other);
        }
        if (lowest == 0) {
            return; // so that a whole server joining at once takes little work
        }
    }
    if (lowest < levels && lowest > hl_player_score(player)) {
        hl_set_score(player, lowest);
    }
}

void on_spawn(int32_t player) {
    equip(player, hl_player_score(player));
}

void on_death(int32_t victim, int32_t killer, int32_t weapon) {
    const bool has_killer = killer != HL_NOBODY && killer != victim;
    if (hl_match_phase() == HL_PHASE_RESULTS) {
        return;
    }
    if (killer == victim || weapon == HL_WEAPON_HAMMER) {
        change_level(victim, -(int32_t)hl_setting("setback"));
    }
    // A grenade that was still in the air cannot win the match.
    if (has_killer && (hl_player_score(killer) < levels - 1 || weapon == HL_WEAPON_HAMMER)) {
        change_level(killer, 1);
    }
}
