// Every kind of mark: X(NAME, name in maps, properties, DDNet's tiles, look). Packed maps store the
// position, so new ones go last. A kind's rule is in shared/sim/race_tiles.c.
//
// Each column is read by one file, which defines its words: HAS by mark_limits.c, DDNET by
// classic/classic_marks.c, and LOOK by client/view/map/race_tile_style.c. A look is a
// family, a colour, and then the opacity, pattern and icon of the plain symbol.
#pragma once

// clang-format off
#define MARK_LIST(X) \
    X(START, start, HAS(NOTHING), \
      DDNET(MAIN(33)), \
      LOOK(GATE, 0x23B552, 0.75, CHEQUER, NONE)) \
    X(WAYPOINT, waypoint, HAS(NUMBER(1, MAX_WAYPOINTS, 1)), \
      DDNET(MAIN(35, .last = 59)), \
      LOOK(BANNER, 0xFFD23F, 0.6, PLAIN, STOPWATCH)) \
    X(FINISH, finish, HAS(NOTHING), \
      DDNET(MAIN(34)), \
      LOOK(GATE, 0x262338, 0.85, CHEQUER, NONE)) \
    X(SWITCHED_FREEZE, switched_freeze, HAS(SWITCHED, SECONDS), \
      DDNET(SWITCH(9, .delay = DELAY_SECONDS)), \
      LOOK(ICE, 0x1F74DB, 0.5, FROST, SNOWFLAKE)) \
    X(UNFREEZE, unfreeze, HAS(NOTHING), \
      DDNET(MAIN(11)), \
      LOOK(WARMTH, 0xFF9A3C, 0.55, PLAIN, FLAME)) \
    X(DEEP_FREEZE, deep_freeze, HAS(SWITCHED), \
      DDNET(ANY(12)), \
      LOOK(CRYSTAL, 0x232A8F, 0.85, FROST, ICE_BLOCK)) \
    X(DEEP_UNFREEZE, deep_unfreeze, HAS(SWITCHED), \
      DDNET(ANY(13)), \
      LOOK(WARMTH, 0xF2602B, 0.55, STRIPES, MELTING_BLOCK)) \
    X(TELEPORT, teleport, HAS(NUMBERED), \
      DDNET(TELE(26)), \
      LOOK(PORTAL, 0x9A55F2, 0.6, RIPPLES, SWIRL, MATCHES_EXIT)) \
    X(STILL_TELEPORT, still_teleport, HAS(NUMBERED), \
      DDNET(TELE(10)), \
      LOOK(PORTAL, 0x5A2399, 0.8, STRIPES, SWIRL, MATCHES_EXIT)) \
    X(EXIT, exit, HAS(NUMBERED), \
      DDNET(TELE(27)), \
      LOOK(EXIT, 0xC79BFF, 1, NONE, TARGET, MATCHES_EXIT)) \
    X(CHECKPOINT, checkpoint, HAS(NUMBERED), \
      DDNET(TELE(29)), \
      LOOK(BANNER, 0xFF8AD0, 0.3, PLAIN, PIN)) \
    X(RECALL, recall, HAS(NOTHING), \
      DDNET(TELE(31)), \
      LOOK(PORTAL, 0xE0479E, 0.6, RIPPLES, RETURN)) \
    X(STILL_RECALL, still_recall, HAS(NOTHING), \
      DDNET(TELE(63)), \
      LOOK(PORTAL, 0x9C1F63, 0.8, STRIPES, RETURN)) \
    X(CHECKPOINT_EXIT, checkpoint_exit, HAS(NUMBERED), \
      DDNET(TELE(30)), \
      LOOK(EXIT, 0xFF9BD6, 1, NONE, TARGET)) \
    X(SPEEDUP, speedup, \
      HAS(DEGREES, FIELD(LIMIT, 0, MAX_SPEEDUP_LIMIT, 0), FIELD(ACCEL, 1, MAX_SPEEDUP_ACCEL, 10000), \
          FIELD(STYLE, 0, SPEEDUP_STYLE_COUNT - 1, SPEEDUP_PUSH)), \
      DDNET(SPEEDUP(28), SPEEDUP(29, .mark.style = SPEEDUP_CAP)), \
      LOOK(WIND, 0x9BE22D, 0.25, PLAIN, CHEVRONS)) \
    X(STOPPER, stopper, HAS(FIELD(WAYS, 1, ALL_WAYS, ALL_WAYS), FLAG(NOT_GROUND)), \
      DDNET(MAIN(60, .mark = {.ways = WAY_DOWN, .not_ground = true}), \
            MAIN(61, .mark = {.ways = WAY_UP | WAY_DOWN, .not_ground = true}), \
            MAIN(62, .mark = {.ways = ALL_WAYS, .not_ground = true})), \
      LOOK(BARRIER, 0x4A5270, 0.5, STRIPES, BARRIER)) \
    X(HOOK_THROUGH, hook_through, HAS(FIELD(WAYS, 0, ALL_WAYS, 0), FLAG(MAIN_AXIS)), \
      DDNET(OVER_WALL(5), OVER_WALL(66), OVER_WALL(67, .mark.ways = WAY_UP)), /* and 6 */ \
      LOOK(PANEL, 0x39456B, 0.92, MESH, NONE, ON_WALLS)) \
    X(SOLO, solo, HAS(NOTHING), \
      DDNET(MAIN(21)), \
      LOOK(FIELD, 0x147D85, 0.5, STRIPES, ONE_TEE)) \
    X(SOLO_END, solo_end, HAS(NOTHING), \
      DDNET(MAIN(22)), \
      LOOK(FIELD, 0x2FD6B5, 0.4, PLAIN, TWO_TEES)) \
    X(SWITCH_ON, switch_on, HAS(NUMBERED, SECONDS, FLAG(HELD)), \
      DDNET(SWITCH(24), SWITCH(22, .delay = DELAY_SECONDS, .mark.held = true)), \
      LOOK(SWITCH, 0, 1, NONE, PADLOCK)) \
    X(SWITCH_OFF, switch_off, HAS(NUMBERED, SECONDS, FLAG(HELD)), \
      DDNET(SWITCH(25), SWITCH(23, .delay = DELAY_SECONDS, .mark.held = true)), \
      LOOK(SWITCH, 0, 1, NONE, OPEN_PADLOCK)) \
    X(DOOR, door, HAS(NUMBER(0, MARK_NUMBERS - 1, 1), FLAG(NOT_GROUND)), \
      DDNET(BEAM(240, .mark.not_ground = true)), \
      LOOK(DOOR, 0, 1, NONE, NONE)) \
    X(HOOK_BLOCKER, hook_blocker, HAS(FIELD(WAYS, 1, ALL_WAYS, ALL_WAYS)), \
      DDNET(MAIN(66, .mark.ways = ALL_WAYS), MAIN(67, .mark.ways = WAY_DOWN)), \
      LOOK(FIELD, 0x5E6785, 0.45, STRIPES, HOOK, CROSSED_OUT)) \
    X(LASER_BLOCKER, laser_blocker, HAS(NOTHING), \
      DDNET(MAIN(4)), \
      LOOK(FIELD, 0x6FD3E8, 0.3, PLAIN, BLOCKED_BEAM)) \
    X(LIVE_FREEZE, live_freeze, HAS(SWITCHED), \
      DDNET(ANY(144)), \
      LOOK(SLUSH, 0x3FB5D9, 0.55, FROST, FROZEN_FEET)) \
    X(LIVE_UNFREEZE, live_unfreeze, HAS(SWITCHED), \
      DDNET(ANY(145)), \
      LOOK(WARMTH, 0xFFC48A, 0.5, STRIPES, FROZEN_FEET, CROSSED_OUT)) \
    X(WALL_JUMP, wall_jump, HAS(NOTHING), \
      DDNET(MAIN(16)), \
      LOOK(FIELD, 0x7FD65B, 0.35, STRIPES, WALL_JUMP)) \
    X(JUMP_REFILL, jump_refill, HAS(NOTHING), \
      DDNET(MAIN(32)), \
      LOOK(FIELD, 0x7FD65B, 0.35, RIPPLES, JUMP_REFILL)) \
    X(JUMP_COUNT, jump_count, HAS(FIELD(JUMPS, 0, MAX_JUMPS, 2), FLAG(GROUND_ONLY)), \
      DDNET(SWITCH(7, .delay = DELAY_JUMPS)), \
      LOOK(FIELD, 0x7FD65B, 0.45, PLAIN, JUMP)) \
    X(ENDLESS_JUMPS, endless_jumps, HAS(NOTHING), \
      DDNET(MAIN(105)), \
      LOOK(FIELD, 0x3FB97A, 0.45, PLAIN, ENDLESS_JUMP)) \
    X(ENDLESS_JUMPS_END, endless_jumps_end, HAS(NOTHING), \
      DDNET(MAIN(89)), \
      LOOK(FIELD, 0x3FB97A, 0.45, STRIPES, ENDLESS_JUMP, CROSSED_OUT)) \
    X(ENDLESS_HOOK, endless_hook, HAS(NOTHING), \
      DDNET(MAIN(17)), \
      LOOK(FIELD, 0xC9A15A, 0.5, PLAIN, ENDLESS_HOOK)) \
    X(ENDLESS_HOOK_END, endless_hook_end, HAS(NOTHING), \
      DDNET(MAIN(18)), \
      LOOK(FIELD, 0xC9A15A, 0.5, STRIPES, ENDLESS_HOOK, CROSSED_OUT)) \
    X(JETPACK, jetpack, HAS(NOTHING), \
      DDNET(MAIN(106)), \
      LOOK(FIELD, 0xFF7A45, 0.45, PLAIN, JETPACK)) \
    X(JETPACK_END, jetpack_end, HAS(NOTHING), \
      DDNET(MAIN(90)), \
      LOOK(FIELD, 0xFF7A45, 0.45, STRIPES, JETPACK, CROSSED_OUT)) \
    X(NO_HIT, no_hit, HAS(FIELD(WEAPON, WEAPON_NONE, WEAPON_PULLER, WEAPON_NONE)), \
      DDNET(MAIN(20), SWITCH(20, .delay = DELAY_HIT_WEAPON)), \
      LOOK(FIELD, 0xD1566B, 0.45, STRIPES, HIT, CROSSED_OUT)) \
    X(NO_HIT_END, no_hit_end, HAS(FIELD(WEAPON, WEAPON_NONE, WEAPON_PULLER, WEAPON_NONE)), \
      DDNET(MAIN(19), SWITCH(19, .delay = DELAY_HIT_WEAPON)), \
      LOOK(FIELD, 0xD1566B, 0.45, PLAIN, HIT)) \
    X(NO_COLLISION, no_collision, HAS(NOTHING), \
      DDNET(MAIN(88)), \
      LOOK(FIELD, 0x6F7FD9, 0.5, STRIPES, COLLISION, CROSSED_OUT)) \
    X(NO_COLLISION_END, no_collision_end, HAS(NOTHING), \
      DDNET(MAIN(104)), \
      LOOK(FIELD, 0x6F7FD9, 0.5, PLAIN, COLLISION)) \
    X(NO_HOOKING, no_hooking, HAS(NOTHING), \
      DDNET(MAIN(91)), \
      LOOK(FIELD, 0xA8763E, 0.5, STRIPES, HOOKED_TEE, CROSSED_OUT)) \
    X(NO_HOOKING_END, no_hooking_end, HAS(NOTHING), \
      DDNET(MAIN(107)), \
      LOOK(FIELD, 0xA8763E, 0.5, PLAIN, HOOKED_TEE)) \
    X(TELEPORT_GUN, teleport_gun, HAS(FIELD(WEAPON, WEAPON_PISTOL, WEAPON_PULLER, WEAPON_PISTOL)), \
      DDNET(MAIN(96, .mark.weapon = WEAPON_PISTOL), MAIN(112, .mark.weapon = WEAPON_GRENADE), \
            MAIN(128, .mark.weapon = WEAPON_LASER)), \
      LOOK(FIELD, 0xB06BFF, 0.45, PLAIN, SWIRL)) \
    X(TELEPORT_GUN_END, teleport_gun_end, \
      HAS(FIELD(WEAPON, WEAPON_PISTOL, WEAPON_PULLER, WEAPON_PISTOL)), \
      DDNET(MAIN(97, .mark.weapon = WEAPON_PISTOL), MAIN(113, .mark.weapon = WEAPON_GRENADE), \
            MAIN(129, .mark.weapon = WEAPON_LASER)), \
      LOOK(FIELD, 0xB06BFF, 0.45, STRIPES, SWIRL, CROSSED_OUT)) \
    X(TELEPORT_WALL, teleport_wall, \
      HAS(FIELD(WEAPON, WEAPON_NONE, WEAPON_PULLER, WEAPON_NONE), FLAG(KEEPS_SPEED)), \
      DDNET(OVER_WALL(98), OVER_WALL(99, .mark.keeps_speed = true), \
            SWITCH(98, .delay = DELAY_TELEPORT_WEAPON), \
            SWITCH(99, .delay = DELAY_TELEPORT_WEAPON, .mark.keeps_speed = true)), \
      LOOK(PANEL, 0x7A3FD1, 0.85, RIPPLES, CROSSHAIR, ON_WALLS)) \
    X(SHOT_TELEPORT, shot_teleport, HAS(NUMBERED), \
      DDNET(TELE(14)), \
      LOOK(PORTAL, 0xE08BFF, 0.45, RIPPLES, SHOT_SWIRL, MATCHES_EXIT)) \
    X(HOOK_TELEPORT, hook_teleport, HAS(NUMBERED), \
      DDNET(TELE(15)), \
      LOOK(PORTAL, 0xA58BE8, 0.45, RIPPLES, HOOK_SWIRL, MATCHES_EXIT)) \
    X(TIME_PENALTY, time_penalty, HAS(FIELD(SECONDS, 0, UINT8_MAX, 5), FIELD(MINUTES, 0, UINT8_MAX, 0)), \
      DDNET(SWITCH(79, .delay = DELAY_MINUTES)), \
      LOOK(FIELD, 0xE8483F, 0.45, STRIPES, HOURGLASS)) \
    X(TIME_BONUS, time_bonus, HAS(FIELD(SECONDS, 0, UINT8_MAX, 5), FIELD(MINUTES, 0, UINT8_MAX, 0)), \
      DDNET(SWITCH(95, .delay = DELAY_MINUTES)), \
      LOOK(FIELD, 0x45D96B, 0.45, RIPPLES, HOURGLASS)) \
    X(TUNE_ZONE, tune_zone, HAS(NUMBERED), \
      DDNET(TUNE(1, .last = UINT8_MAX)), \
      LOOK(ZONE, 0xF2D98C, 0.2, PLAIN, SLIDERS)) \
    X(TEAM_UNLOCK, team_unlock, HAS(NOTHING), \
      DDNET(MAIN(76)), \
      LOOK(FIELD, 0x2FD6B5, 0.4, RIPPLES, TEAM_PADLOCK)) \
    X(MOVER, mover, HAS(DEGREES, FIELD(SPEED, 0, MAX_MOVER_SPEED, 29)), \
      DDNET(GAME(64, .mark = {.degrees = 270, .speed = 29}), \
            GAME(65, .mark = {.degrees = 270, .speed = 114})), \
      LOOK(ZONE, 0xB9C2D9, 0.15, PLAIN, DOTTED_ARROW)) \
    X(WEAPON_REMOVER, weapon_remover, \
      HAS(SWITCHED, FIELD(WEAPON, WEAPON_SHOTGUN, WEAPON_NINJA, WEAPON_GRENADE)), \
      DDNET(ANY(226, .mark.weapon = WEAPON_PULLER), ANY(227, .mark.weapon = WEAPON_GRENADE), \
            ANY(228, .mark.weapon = WEAPON_NINJA), ANY(229, .mark.weapon = WEAPON_LASER)), \
      LOOK(MACHINE, 0xFF4D5E, 1, NONE, ROUND_SIGN, CROSSED_OUT)) \
    X(FREEZE_LASER, freeze_laser, \
      HAS(SWITCHED, DEGREES, RANGE(192), FIELD(TURN, -360, 360, 0), FIELD(SPEED, 0, 2000, 0), \
          FLAG(STARTS_SHORT)), \
      DDNET(BEAM(203, .mark.turn = -100), BEAM(204, .mark.turn = -50), BEAM(205, .mark.turn = -25), \
            BEAM(206), BEAM(207, .mark.turn = 25), BEAM(208, .mark.turn = 50), \
            BEAM(209, .mark.turn = 100)), \
      LOOK(MACHINE, 0x58B7E8, 1, NONE, EMITTER)) \
    X(FREEZE_BULLET, freeze_bullet, \
      HAS(SWITCHED, DEGREES, FIELD(SPEED, 0, 12000, 500), FLAG(EXPLODES), FLAG(HARMLESS)), \
      DDNET(ANY(224, .mark.explodes = true), ANY(225)), \
      LOOK(MACHINE, 0x2F8FE6, 1, NONE, TAIL)) \
    X(TURRET, turret, HAS(SWITCHED, RANGE(728), FLAG(THAWS), FLAG(EXPLODES)), \
      DDNET(ANY(220, .mark = {.thaws = true, .explodes = true}), ANY(221), \
            ANY(222, .mark.explodes = true), ANY(223, .mark.thaws = true)), \
      LOOK(MACHINE, 0xFF4D5E, 1, NONE, TURRET)) \
    X(DRAGGER, dragger, \
      HAS(SWITCHED, RANGE(700), FIELD(ACCEL, 1, 25000, 2500), FLAG(THROUGH_WALLS)), \
      DDNET(ANY(233, .mark.accel = 2500), ANY(234, .mark.accel = 5000), ANY(235, .mark.accel = 7500), \
            ANY(236, .mark = {.accel = 2500, .through_walls = true}), \
            ANY(237, .mark = {.accel = 5000, .through_walls = true}), \
            ANY(238, .mark = {.accel = 7500, .through_walls = true})), \
      LOOK(MACHINE, 0xC77DFF, 1, NONE, MAGNET)) \
    X(SPRING, spring, HAS(FIELD(DEGREES, 0, 359, 270), FIELD(SPEED, 100, 6000, 1000)), \
      DDNET(NO_TILE), \
      LOOK(SPRING, 0xFFB52E, 0.4, PLAIN, FULL_ARROW)) \
    X(PORTAL, portal, HAS(NUMBERED), \
      DDNET(NO_TILE), \
      LOOK(OVAL, 0x3FC9D9, 0.6, RIPPLES, SWIRL, MATCHES_EXIT))

// The properties of marks: X(NAME, member of Mark, type). Packed maps store the position.
#define MARK_FIELD_LIST(X) \
    X(NUMBER, number, NUMBER) X(SECONDS, seconds, NUMBER) X(WAYS, ways, WAYS) \
    X(DEGREES, degrees, NUMBER) X(LIMIT, limit, NUMBER) X(ACCEL, accel, NUMBER) \
    LATER_MARK_FIELD_LIST(X)

// Those that version 2 of the packed map lacks. A map's hash has them only where they are not 0.
#define LATER_MARK_FIELD_LIST(X) \
    X(STYLE, style, CHOICE) X(WEAPON, weapon, CHOICE) X(JUMPS, jumps, NUMBER) \
    X(MINUTES, minutes, NUMBER) X(RANGE, range, NUMBER) X(SPEED, speed, NUMBER) X(TURN, turn, NUMBER) \
    X(NOT_GROUND, not_ground, FLAG) X(MAIN_AXIS, main_axis, FLAG) X(HELD, held, FLAG) \
    X(GROUND_ONLY, ground_only, FLAG) X(KEEPS_SPEED, keeps_speed, FLAG) \
    X(STARTS_SHORT, starts_short, FLAG) X(EXPLODES, explodes, FLAG) X(HARMLESS, harmless, FLAG) \
    X(THAWS, thaws, FLAG) X(THROUGH_WALLS, through_walls, FLAG)
// clang-format on
