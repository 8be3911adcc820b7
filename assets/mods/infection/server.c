// Infection's rules. After a head start a few players are infected, and their hammers infect the
// rest. Team scores are head counts; the match goes to the player with the most points.
#include "round.h"
#include "server_bots.h"

enum {
    PLAYERS_PER_FIRST_INFECTED = 6,
    POINTS_FOR_A_KILL = 1,
    POINTS_FOR_A_BITE = 2,
    POINTS_FOR_SURVIVING = 5,
    INFECTED_HEALTH = 8,
};

static const float SURVIVOR_FOV = 1.75F;

static Round round;
static int32_t head_counts[HL_TEAM_SPECTATORS + 1];
static bool must_count;
static bool has_named_last_survivor;
static int32_t times_first[HL_MAX_PLAYERS]; // so that everyone takes a turn

static void enter_stage(RoundStage stage, float seconds) {
    round = (Round){stage, hl_match_time(), hl_match_time() + seconds};
    hl_set_shared(&round, sizeof round);
}

static void add_points(int32_t player, int32_t points) {
    hl_set_score(player, hl_player_score(player) + points);
}

// --- The two sides

static void speed_up(int32_t player, const char *tuning) {
    hl_tune_player(player, tuning, hl_min(hl_tuning(tuning) * hl_setting("speed"), 6000));
}

static void equip(int32_t player, int32_t team) {
    hl_take_weapon(player, HL_WEAPON_NONE);
    if (team == INFECTED) {
        hl_give_weapon(player, HL_WEAPON_HAMMER, HL_UNLIMITED);
        hl_set_health(player, INFECTED_HEALTH);
        hl_set_armor(player, 0);
    } else {
        hl_give_weapon(player, HL_WEAPON_SHOTGUN, HL_UNLIMITED);
        hl_give_weapon(player, HL_WEAPON_PISTOL, HL_UNLIMITED);
    }
    hl_set_aura(player, team == INFECTED ? HL_AURA_POISONED : HL_AURA_NONE);
}

static void put_on_side(int32_t player, int32_t team) {
    hl_set_team(player, team);
    hl_reset_tunings(player);
    if (team == INFECTED) {
        speed_up(player, "ground_speed");
        speed_up(player, "air_speed");
        hl_tune_player(player, "hammer_damage", 0);
        hl_tune_player(player, "pickup_radius", 0);
    } else if (round.stage == ROUND_OUTBREAK) {
        hl_set_fov(player, SURVIVOR_FOV);
    }
    equip(player, team);
    must_count = true;
}

static void infect(int32_t player) {
    put_on_side(player, INFECTED);
    const Bite bite = {player};
    hl_send_to_client(HL_EVERYONE, &bite, sizeof bite);
    hl_announce(player, "You are infected! Hammer the survivors");
}

// Whoever has started the fewest outbreaks, and among those one at random.
static int32_t choose_first_infected(void) {
    int32_t chosen = HL_NOBODY;
    int32_t equals = 0;
    HL_FOR_EACH_PLAYER (player) {
        if (hl_player_team(player) != SURVIVORS) {
            continue;
        }
        if (chosen == HL_NOBODY || times_first[player] < times_first[chosen]) {
            chosen = player;
            equals = 1;
        } else if (times_first[player] == times_first[chosen] && hl_random(++equals) == 0) {
            chosen = player;
        }
    }
    return chosen;
}

static void count_heads(void) {
    head_counts[INFECTED] = head_counts[SURVIVORS] = 0;
    HL_FOR_EACH_PLAYER (player) {
        head_counts[hl_player_team(player)] += hl_is_playing(player);
    }
    hl_set_team_score(INFECTED, head_counts[INFECTED]);
    hl_set_team_score(SURVIVORS, head_counts[SURVIVORS]);
    must_count = false;
}

// --- The round

static void begin_outbreak(void) {
    enter_stage(ROUND_OUTBREAK, hl_setting("survive"));
    HL_FOR_EACH_PLAYER (player) {
        if (hl_player_team(player) == SURVIVORS) {
            hl_set_fov(player, SURVIVOR_FOV);
        }
    }
}

// Nobody if the best score is shared.
static int32_t best_player(void) {
    int32_t best = HL_NOBODY;
    bool is_shared = false;
    HL_FOR_EACH_PLAYER (player) {
        if (hl_is_playing(player) &&
            (best == HL_NOBODY || hl_player_score(player) >= hl_player_score(best))) {
            is_shared = best != HL_NOBODY && hl_player_score(player) == hl_player_score(best);
            best = player;
        }
    }
    return is_shared ? HL_NOBODY : best;
}

// A tie after the last round means another round.
static void end_round(int32_t winners) {
    const bool is_last = (float)hl_match_round() >= hl_setting("rounds");
    if (is_last && best_player() != HL_NOBODY) {
        hl_end_match(best_player(), HL_TEAM_NONE);
    } else {
        hl_end_round(HL_NOBODY, winners);
    }
    enter_stage(ROUND_NOT_RUNNING, 0);
}

static void help_last_survivor(void) {
    has_named_last_survivor = true;
    HL_FOR_EACH_PLAYER (player) {
        if (hl_player_team(player) == SURVIVORS) {
            hl_give_weapon(player, HL_WEAPON_GRENADE, HL_UNLIMITED);
            hl_give_weapon(player, HL_WEAPON_LASER, HL_UNLIMITED);
            hl_set_aura(player, HL_AURA_GLOWING);
            hl_announce(HL_EVERYONE, hl_format("{1} is the last survivor", hl_name(player)));
        }
    }
}

// A command takes effect when the call is over, so a tick does one thing, and the next sees it.
static void run_outbreak(void) {
    static bool has_rewarded;
    const int32_t infected = head_counts[INFECTED];
    const int32_t survivors = head_counts[SURVIVORS];
    const bool is_starting = hl_match_time() < round.began + 2;
    const int32_t wanted =
        is_starting ? 1 + (infected + survivors - 1) / PLAYERS_PER_FIRST_INFECTED : 1;
    if (has_rewarded || survivors == 0) {
        end_round(has_rewarded ? SURVIVORS : INFECTED);
        has_rewarded = false;
    } else if (hl_match_time() >= round.ends) {
        has_rewarded = true;
        HL_FOR_EACH_PLAYER (player) {
            add_points(player, hl_player_team(player) == SURVIVORS ? POINTS_FOR_SURVIVING : 0);
        }
    } else if (infected < wanted && survivors > 1) {
        const int32_t chosen = choose_first_infected();
        times_first[chosen]++;
        infect(chosen);
        hl_respawn(chosen); // away from the survivors, who may have been standing beside them
    } else if (survivors == 1 && infected > 1 && !has_named_last_survivor) {
        help_last_survivor();
    }
}

static void cure_everyone(void) {
    enter_stage(ROUND_NOT_RUNNING, 0);
    has_named_last_survivor = false;
    HL_FOR_EACH_PLAYER (player) {
        if (hl_is_playing(player)) {
            put_on_side(player, SURVIVORS);
        }
    }
    bots_begin_round();
}

// --- Events

void on_start(void) {
    hl_lock_teams(1);
    hl_tune("kill_points", 0);
    hl_tune("friendly_fire", 0);
    hl_tune("instagib", 0);
    hl_tune("score_limit", 1000000);
    hl_tune("time_limit", 0);
    hl_tune("respawn_penalty", 2);
    hl_tune("respawn_most", 2);
}

void on_round_start(int32_t number) {
    cure_everyone();
}

void on_team_change(int32_t player, int32_t team) {
    if (team == HL_TEAM_SPECTATORS) {
        hl_reset_tunings(player);
        must_count = true;
    } else {
        put_on_side(player, round.stage == ROUND_OUTBREAK ? INFECTED : SURVIVORS);
    }
}

void on_join(int32_t player) {
    times_first[player] = 0;
    on_team_change(player, hl_player_team(player));
}

void on_leave(int32_t player) {
    must_count = true;
}

void on_spawn(int32_t player) {
    equip(player, hl_player_team(player));
}

void on_hit(int32_t victim, int32_t attacker, int32_t weapon, int32_t damage) {
    if (round.stage == ROUND_OUTBREAK && weapon == HL_WEAPON_HAMMER && attacker != HL_NOBODY &&
        hl_player_team(attacker) == INFECTED && hl_player_team(victim) == SURVIVORS) {
        infect(victim);
        add_points(attacker, POINTS_FOR_A_BITE);
    }
}

// A survivor who dies comes back infected.
void on_death(int32_t victim, int32_t killer, int32_t weapon) {
    if (round.stage != ROUND_OUTBREAK) {
        return;
    }
    if (hl_player_team(victim) == SURVIVORS) {
        infect(victim);
    } else if (killer != HL_NOBODY && hl_player_team(killer) == SURVIVORS) {
        add_points(killer, POINTS_FOR_A_KILL);
    }
}

void on_tick(void) {
    if (must_count) {
        count_heads();
    }
    if (!hl_is_in_play()) {
        if (round.stage != ROUND_NOT_RUNNING) {
            cure_everyone(); // too few are left to play
        }
    } else if (round.stage == ROUND_NOT_RUNNING) {
        enter_stage(ROUND_HEAD_START, hl_setting("head_start"));
    } else if (round.stage == ROUND_OUTBREAK) {
        run_outbreak();
    } else if (hl_match_time() >= round.ends) {
        begin_outbreak();
    }
    bots_tick();
}
