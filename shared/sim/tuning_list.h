// Every constant of the rules: X(name, unit, default, min, max, description). Values are in world
// units and seconds. The limits keep all arithmetic within 32 bits.
#pragma once

// clang-format off
#define TUNING_LIST(X) \
    X(gravity,              ACCEL,  1250,  0, 10000, "pull on tees and flags") \
    X(top_speed,            SPEED,  6000,  100, 12000, "no tee moves faster") \
    X(ground_accel,         ACCEL,  5000,  0, 100000, "steering on the ground") \
    X(ground_speed,         SPEED,  500,   0, 6000, "steering on the ground stops here") \
    X(ground_friction,      LOSS,   25,    0, 60, "on the ground with no key held") \
    X(takeoff_friction,     LOSS,   30,    0, 60, "in the step that leaves the ground") \
    X(takeoff_speed,        SPEED,  240,   0, 6000, "rising faster than this is taking off") \
    X(air_accel,            ACCEL,  3750,  0, 100000, "steering in the air") \
    X(air_speed,            SPEED,  250,   0, 6000, "steering in the air stops here") \
    X(air_friction,         LOSS,   2.5,   0, 60, "in the air with no key held") \
    X(jump_speed,           SPEED,  665,   0, 6000, "a jump from the ground") \
    X(air_jump_speed,       SPEED,  602,   0, 6000, "the one jump in the air") \
    X(slowdown_start,       SPEED,  550,   0, 12000, "above this, sideways travel is damped") \
    X(slowdown_range,       SPEED,  2000,  100, 12000, "each this much more divides it by the factor") \
    X(slowdown_factor,      RATIO,  1.4,   1, 10, "that factor") \
    X(travel_grain,         SPEED,  50,    1, 200, "sideways travel is rounded to this") \
    X(ground_gap,           LENGTH, 4,     1, 16, "a tee this close above a floor stands on it") \
    X(death_reach,          LENGTH, 9.3,   0, 14, "a death tile this close to the centre kills") \
    X(outside_limit,        LENGTH, 6400,  0, 6400, "this far outside the map kills") \
    \
    X(hook_start,           LENGTH, 42,    0, 200, "where the tip starts") \
    X(hook_speed,           SPEED,  3840,  100, 20000, "the tip in flight") \
    X(hook_reach,           LENGTH, 380,   50, 2000, "where the tip gives up") \
    X(hook_pull,            ACCEL,  7500,  0, 50000, "toward the anchor") \
    X(hook_pull_down,       RATIO,  0.3,   0, 2, "share of a downward pull") \
    X(hook_pull_with,       RATIO,  0.95,  0, 2, "share of a sideways pull when steering that way") \
    X(hook_pull_against,    RATIO,  0.75,  0, 2, "share of a sideways pull otherwise") \
    X(hook_pull_speed,      SPEED,  750,   0, 6000, "a hook adds no speed past this") \
    X(hook_slack,           LENGTH, 46,    0, 500, "no pull this close to the anchor") \
    X(hook_catch_radius,    LENGTH, 30,    0, 200, "a tee this close to the tip's path is caught") \
    X(hook_hold_time,       TIME,   1.2,   0, 60, "how long a tee stays caught") \
    X(endless_hook,         NUMBER, 0,     0, 1, "1: a tee stays caught for as long as it is held") \
    X(hook_drag_slack,      LENGTH, 42,    0, 500, "no drag this close to the caught tee") \
    X(hook_drag_target,     RATIO,  1.5,   0, 4, "share of the pull on the caught tee") \
    X(hook_drag_holder,     RATIO,  0.25,  0, 4, "share of the pull on the holder") \
    \
    X(contact_range,        LENGTH, 35,    0, 100, "tees this close push each other") \
    X(contact_rest,         LENGTH, 40.6,  0, 120, "the distance at which that push would vanish") \
    X(contact_stiffness,    SPRING, 3000,  0, 10000, "that push, for each unit closer") \
    X(contact_friction,     LOSS,   7.5,   0, 60, "while touching another tee") \
    X(contact_block,        LENGTH, 28,    0, 100, "no move ends closer to another tee") \
    \
    X(muzzle,               LENGTH, 21,    0, 100, "where shots start") \
    X(shot_radius,          LENGTH, 34,    0, 200, "a projectile hits a tee this close") \
    X(max_ammo,             NUMBER, 10,    1, 99, "rounds in a full weapon") \
    X(empty_reload,         TIME,   0.12,  0, 10, "the wait after firing empty") \
    X(hammer_radius,        LENGTH, 42,    0, 300, "around the muzzle") \
    X(hammer_hit_reload,    TIME,   0.32,  0, 10, "the wait after a hit") \
    X(hammer_knock,         SPEED,  500,   0, 6000, "away from the hammer") \
    X(hammer_bias,          RATIO,  1.1,   0, 10, "how far that knock is turned upward") \
    X(hammer_lift,          SPEED,  45,    0, 6000, "added straight up") \
    X(shotgun_pellets,      NUMBER, 5,     1, 5, "in one shot") \
    X(shotgun_inner_angle,  ANGLE,  0.07,  0, 1.5, "the second pellets") \
    X(shotgun_outer_angle,  ANGLE,  0.185, 0, 1.5, "the third pellets") \
    X(shotgun_inner_speed,  RATIO,  0.9,   0, 1, "their shares of the speed: second") \
    X(shotgun_outer_speed,  RATIO,  0.8,   0, 1, "and third") \
    X(blast_core,           LENGTH, 48,    0, 1000, "an explosion is at full strength within this") \
    X(blast_radius,         LENGTH, 135,   1, 1000, "and fades to nothing here") \
    X(blast_knock,          SPEED,  600,   0, 6000, "at full strength") \
    X(beam_reach,           LENGTH, 800,   0, 4000, "laser and puller, bounces included") \
    X(beam_radius,          LENGTH, 28,    0, 200, "a beam hits a tee this close") \
    X(beam_bounces,         NUMBER, 1,     0, 100, "off walls; in a race, until it is spent") \
    X(beam_pause,           TIME,   0.16,  0, 5, "before each bounce") \
    X(puller_knock,         SPEED,  500,   0, 6000, "toward where the beam came from") \
    X(ninja_time,           TIME,   15,    0.1, 600, "how long the ninja lasts") \
    X(ninja_dash_length,    LENGTH, 450,   0, 1000, "one dash") \
    X(ninja_dash_time,      TIME,   0.18,  0.1, 5, "one dash") \
    X(ninja_radius,         LENGTH, 56,    0, 300, "a dash hits tees this close") \
    X(ninja_lift,           SPEED,  500,   0, 6000, "added straight up") \
    X(lag_limit,            TIME,   0.3,   0, 0.3, "how far back hits are judged; 0 turns it off") \
    \
    X(freeze_time,          TIME,   3,     0.1, 600, "in a race, from a freeze tile") \
    X(freeze_renewal,       TIME,   1,     0, 600, "staying in one renews it this often") \
    \
    X(max_health,           NUMBER, 10,    1, 99, "also the health at spawn") \
    X(max_armor,            NUMBER, 10,    0, 99, "none is given at spawn") \
    X(self_damage,          RATIO,  0.5,   0, 2, "share of one's own blast") \
    X(friendly_fire,        NUMBER, 0,     0, 1, "1: team mates take damage") \
    X(pickup_radius,        LENGTH, 40,    0, 200, "a tee this close takes a pickup") \
    X(pickup_return,        TIME,   15,    0.1, 600, "until a pickup is back") \
    X(ninja_return,         TIME,   90,    0.1, 600, "until the ninja appears, and is back") \
    X(respawn_least,        TIME,   0.5,   0, 60, "pressing fire respawns from now on") \
    X(respawn_most,         TIME,   3,     0, 60, "respawn without a press") \
    X(respawn_penalty,      TIME,   3,     0, 60, "the least wait after /kill, and in tdm") \
    X(spawn_clearance,      NUMBER, 30,    1, 200, "units round a spawn that must be free") \
    \
    X(flag_radius,          LENGTH, 42,    0, 200, "a tee this close touches a flag") \
    X(flag_size,            LENGTH, 14,    2, 28, "the box in which a dropped flag falls") \
    X(flag_bounce,          RATIO,  0.5,   0, 1, "speed that a dropped flag keeps") \
    X(flag_return,          TIME,   30,    0.1, 600, "until a dropped flag goes home") \
    X(kill_points,          NUMBER, 1,     0, 100, "a kill; taken off for oneself or a mate") \
    X(flag_points,          NUMBER, 1,     0, 100, "taking or returning a flag; killing its carrier") \
    X(capture_points,       NUMBER, 5,     0, 1000, "a capture, to the player") \
    X(capture_team_points,  NUMBER, 100,   0, 1000, "a capture, to the team") \
    \
    X(instagib,             NUMBER, 0,     0, 1, "1: lasers only and one hit kills, in any mode") \
    X(only_weapon,          NUMBER, 0,     0, 5, "the one weapon, from 1 (hammer) to 5 (laser); 0: all") \
    X(score_limit,          NUMBER, 0,     0, 1000000, "ends a match; 0: the mode's own") \
    X(time_limit,           TIME,   600,   0, 86400, "ends a match; 0: none") \
    X(warmup_time,          TIME,   0,     0, 3600, "free play before the first match") \
    X(countdown_time,       TIME,   3,     0.1, 60, "before a match or round") \
    X(round_pause,          TIME,   3,     0.1, 60, "between rounds") \
    X(results_time,         TIME,   8,     0.1, 600, "the results stay up") \
    X(team_balance,         NUMBER, 1,     0, 1, "1: teams stay within one player of each other") \
    X(away_time,            TIME,   30,    0, 86400, "without input until marked away; 0: never") \
    X(bench_time,           TIME,   180,   0, 86400, "without input until made a spectator; 0: never") \
    X(calm_time,            TIME,   3,     0, 60, "out of the fight before /spec is allowed") \
    \
    X(fov_base,             RATIO,  1.35,  0.3, 4, "smaller sees more") \
    X(fov_laser,            RATIO,  0.9,   0.3, 2, "field factor with the laser in hand") \
    X(fov_spectator,        RATIO,  0.7,   0.3, 2, "field factor for spectators") \
    X(fov_level_factor,     RATIO,  1.01,  1, 1.03, "two kills of a streak divide FOV by this") \
    X(fov_max_level,        NUMBER, 45,    1, 100, "level is 1 + the streak, up to this") \
    X(sight_margin,         LENGTH, 160,   0, 2000, "sent beyond the edge of the view")

// X(name, weapon, member of WeaponRules, unit, default, min, max, description)
#define WEAPON_BASICS(X, name, WEAPON, damage_value, reload_value, at_spawn_value) \
    X(name##_damage,   WEAPON, damage,   NUMBER, damage_value,   0, 99, "of one hit at full strength") \
    X(name##_reload,   WEAPON, reload,   TIME,   reload_value,   0.02, 10, "between shots") \
    X(name##_at_spawn, WEAPON, at_spawn, NUMBER, at_spawn_value, 0, 1, "1: tees spawn with it")
#define WEAPON_FLIGHT(X, name, WEAPON, speed_value, fall_value, life_value) \
    X(name##_speed, WEAPON, speed, SPEED, speed_value, 0, 12000, "of the projectile") \
    X(name##_fall,  WEAPON, fall,  ACCEL, fall_value,  0, 10000, "gravity on the projectile") \
    X(name##_life,  WEAPON, life,  TIME,  life_value,  0.02, 4, "of the projectile")

#define WEAPON_TUNING_LIST(X) \
    WEAPON_BASICS(X, hammer,  WEAPON_HAMMER,  3, 0.12, 1) \
    WEAPON_BASICS(X, pistol,  WEAPON_PISTOL,  1, 0.12, 1) \
    WEAPON_FLIGHT(X, pistol,  WEAPON_PISTOL,  2200, 1210, 2) \
    X(pistol_refill, WEAPON_PISTOL, refill, TIME, 0.5, 0, 60, "idle in hand for each new round") \
    WEAPON_BASICS(X, shotgun, WEAPON_SHOTGUN, 1, 0.5, 0) \
    WEAPON_FLIGHT(X, shotgun, WEAPON_SHOTGUN, 2750, 1891, 0.22) \
    WEAPON_BASICS(X, grenade, WEAPON_GRENADE, 6, 0.5, 0) \
    WEAPON_FLIGHT(X, grenade, WEAPON_GRENADE, 1000, 1400, 2) \
    WEAPON_BASICS(X, laser,   WEAPON_LASER,   5, 0.8, 0) \
    WEAPON_BASICS(X, puller,  WEAPON_PULLER,  0, 0.5, 0) \
    WEAPON_BASICS(X, ninja,   WEAPON_NINJA,   9, 0.8, 0)
// clang-format on
