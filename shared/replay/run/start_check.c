// For each entity this works out the nearest one that the rules can give, and names the first
// member in which the two differ.
#include "shared/replay/run/start_check.h"

#include "shared/replay/run/reachable_region.h"
#include "shared/replay/run/start_motion.h"
#include "shared/sim/fields.h"
#include "shared/sim/inventory.h"
#include "shared/sim/machine_motion.h"
#include "shared/sim/map_rules.h"
#include "shared/sim/race.h"
#include "shared/sim/switches.h"
#include "shared/sim/teleport.h"
#include "shared/sim/terrain.h"
#include "shared/sim/turret.h"

typedef struct {
    const RunStart *start;
    const Map *map;
    Rules rules; // the largest that the map has anywhere
    ReachableRegion *before_start, *course;
    // Where anyone on the stage can have been since its switches and shots were last cleared.
    const ReachableRegion *visited;
} Checker;

static bool compare(const FieldTable *table, const void *claimed, const void *possible,
                    Error *error) {
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        if (field_get(field, claimed) != field_get(field, possible)) {
            return FAIL(error, "\"%s\" cannot be %d", field->name, field_get(field, claimed));
        }
    }
    return true;
}

// What a tee can have gained in a region: at the spawn, or from its pickups.
typedef struct {
    Inventory arms;
    bool has_heart, has_shield;
} Supplies;

static Supplies supplies_in(const Checker *checker, const ReachableRegion *region) {
    const Rules *rules = &checker->rules;
    const Marks *marks = &checker->map->marks;
    Supplies supplies = {.has_shield = marks_have(marks, MARK_WEAPON_REMOVER)};
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        if (rules->weapons[weapon].at_spawn != 0) {
            inventory_give(&supplies.arms, rules, weapon);
        }
    }
    for (int32_t i = 0; i < checker->map->pickups.count; i++) {
        const Spot *pickup = &checker->map->pickups.items[i];
        if (marks_have(marks, MARK_MOVER) ||
            reachable_region_is_near(region, spot_position(pickup), rules->pickup_radius)) {
            supplies.has_heart |= pickup->kind == PICKUP_HEALTH;
            supplies.has_shield |= pickup->kind == PICKUP_ARMOR;
            if (pickup->kind == PICKUP_WEAPON) {
                inventory_give(&supplies.arms, rules, race_pickup_weapon(pickup));
            }
        }
    }
    return supplies;
}

// --- Tees

// Ammo never runs out in a race, so it also tells which weapons a tee has ever had.
static Inventory possible_arms(const Rules *rules, const Supplies *supplies, Inventory arms) {
    int32_t longest_reload = rules->hammer_hit_reload;
    arms.owned &= supplies->arms.owned;
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        const bool has_had = arms.ammo[weapon] != 0 || inventory_has(&arms, weapon) ||
                             rules->weapons[weapon].at_spawn != 0;
        arms.ammo[weapon] = (int8_t)(has_had ? supplies->arms.ammo[weapon] : 0);
        if (arms.ammo[weapon] != 0) {
            longest_reload = MAX(longest_reload, rules->weapons[weapon].reload);
            arms.owned |= supplies->has_shield || weapon == WEAPON_NINJA ? 0 : 1 << weapon;
        }
    }
    const bool had_ninja = arms.ammo[WEAPON_NINJA] != 0;
    if (!inventory_has(&arms, arms.in_hand) && !(arms.in_hand == WEAPON_NINJA && had_ninja)) {
        arms.in_hand = WEAPON_NONE;
    }
    arms.wanted = inventory_has(&arms, arms.wanted) ? arms.wanted : WEAPON_NONE;
    arms.before_ninja = arms.ammo[arms.before_ninja] != 0 ? arms.before_ninja : WEAPON_NONE;
    arms.ninja_left = had_ninja ? MIN(arms.ninja_left, rules->ninja_time) : 0;
    arms.reload = MIN(arms.reload, longest_reload);
    arms.refill = 0;
    return arms;
}

static Lap possible_lap(const Checker *checker, const RecordedPlayer *recorded) {
    Lap lap = recorded->tee.lap;
    if (lap.state == LAP_NONE || (lap.state == LAP_DONE && recorded->player.best_ms == 0)) {
        return (Lap){0};
    }
    const int32_t age = (int32_t)MIN(checker->start->step, MAX_TIMER);
    lap.clock = lap_is_timed(&lap) ? MAX(MIN(lap.clock, age), 1) : 0;
    lap.runners = checker->start->stage_id == MAIN_STAGE ? 1 : MAX(lap.runners, 1);
    lap.state = lap.state == LAP_ARRIVED && lap.runners == 1 ? LAP_DONE : lap.state;
    const Marks *marks = &checker->map->marks;
    const bool changes_time =
        marks_have(marks, MARK_TIME_PENALTY) || marks_have(marks, MARK_TIME_BONUS);
    lap.added = changes_time ? lap.added : 0;
    lap.unlocked &= marks_have(marks, MARK_TEAM_UNLOCK);
    return lap;
}

static int32_t longest_freeze(const Checker *checker, const ReachableRegion *region,
                              bool has_heart) {
    const Marks *marks = &checker->map->marks;
    const bool freezes = region->has_freeze_tile || has_heart || marks_have(marks, MARK_TURRET) ||
                         marks_have(marks, MARK_FREEZE_LASER) ||
                         marks_have(marks, MARK_FREEZE_BULLET) ||
                         reachable_region_has_mark(region, MARK_DEEP_FREEZE) ||
                         reachable_region_has_mark(region, MARK_SWITCHED_FREEZE);
    int32_t steps = freezes ? checker->rules.freeze_time : 0;
    for (int32_t i = 0; i < checker->map->marks.all.count; i++) {
        const Mark *mark = &checker->map->marks.all.items[i];
        if (mark->kind == MARK_SWITCHED_FREEZE && region->cells[mark->cell]) {
            steps = MAX(steps, mark->seconds * STEPS_PER_SECOND);
        }
    }
    return steps;
}

// What the marks of the region and the map's machines can have done to a tee.
static void limit_to_marks(const ReachableRegion *region, Tee *tee) {
    const Map *map = region->map;
    const Abilities *given = &region->abilities;
    Abilities *abilities = &tee->abilities;
    abilities->flags &=
        given->flags | (map->settings.zones.count > 0 ? ABILITY_TUNED_NO_COLLISION : 0);
    abilities->no_hit &= given->no_hit;
    abilities->teleport_guns &= given->teleport_guns;
    abilities->extra_air_jumps = reachable_region_has_mark(region, MARK_JUMP_COUNT)
                                     ? MIN(abilities->extra_air_jumps, given->extra_air_jumps)
                                     : 0;
    tee->more_air_jumps = (uint8_t)MIN(tee->more_air_jumps, given->extra_air_jumps);
    tee->wall_jump_spent &= reachable_region_has_mark(region, MARK_WALL_JUMP);
    tee->deep_frozen &= reachable_region_has_mark(region, MARK_DEEP_FREEZE);
    tee->solo = map->settings.teams == TEAMS_SOLO ||
                (tee->solo && reachable_region_has_mark(region, MARK_SOLO));
    tee->checkpoint = region->marks[MARK_CHECKPOINT][tee->checkpoint] ? tee->checkpoint : 0;
    tee->hook.exit = marks_have(&map->marks, MARK_HOOK_TELEPORT)
                         ? MIN(tee->hook.exit, map->marks.exits.count)
                         : 0;
    if (!reachable_region_has_mark(region, MARK_PORTAL)) {
        tee->portal_wait = tee->last_portal = 0;
    }
    tee->portal_wait = MIN(tee->portal_wait, PORTAL_WAIT);
    for (int32_t i = 0; i < COUNT_OF(tee->dragged_by); i++) {
        tee->dragged_by[i] = marks_have(&map->marks, MARK_DRAGGER) ? tee->dragged_by[i] : 0;
    }
}

static Tee possible_living_tee(const Checker *checker, const ReachableRegion *region,
                               const RecordedPlayer *recorded) {
    const Rules *rules = &checker->rules;
    const Supplies supplies = supplies_in(checker, region);
    Tee tee = recorded->tee;
    tee.arms = possible_arms(rules, &supplies, tee.arms);
    tee.dash = tee.arms.ammo[WEAPON_NINJA] != 0 ? tee.dash : (Dash){0};
    tee.dash.left =
        tee.arms.in_hand == WEAPON_NINJA ? MIN(tee.dash.left, rules->ninja_dash_time) : 0;
    tee.dash.speed_before = MIN(tee.dash.speed_before, rules->top_speed);
    const int32_t longest_hold = (region->abilities.flags & ABILITY_ENDLESS_HOOK) != 0
                                     ? MAX_TIMER
                                     : rules->hook_hold_time + 1;
    tee.hook.age = tee.hook.state == HOOK_ON_TEE    ? CLAMP(tee.hook.age, 1, longest_hold)
                   : tee.hook.state == HOOK_ON_WALL ? MAX(tee.hook.age, 1)
                                                    : 0;
    tee.hook.lag = MIN(tee.hook.lag, rules->lag_limit * LAG_PER_STEP);
    tee.health = rules->max_health;
    tee.armor = tee.dead_for = tee.respawn_wait = 0;
    tee.killer = NOBODY;
    tee.alarm = MIN(tee.alarm, rules->calm_time);
    tee.lap = possible_lap(checker, recorded);
    tee.frozen = MIN(tee.frozen, longest_freeze(checker, region, supplies.has_heart));
    limit_to_marks(region, &tee);
    return tee;
}

// Spawning sets few members, so anything else in a dead tee would carry over into its next life.
static Tee possible_dead_tee(const Tee *claimed) {
    Tee tee = tee_cleared(claimed, claimed->state);
    tee.dead_for = claimed->state == TEE_DEAD ? claimed->dead_for : 0;
    tee.respawn_wait = claimed->respawn_wait;
    tee.killer = claimed->killer;
    return tee;
}

static bool touches_hookable_wall(const Map *map, Vec tip) {
    static const Vec SIDES[] = {{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    bool touches = false;
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        touches |= terrain_at(map, vec_add(tip, SIDES[i])) == TILE_SOLID;
    }
    return touches;
}

// The tip was within reach when it caught, and the tee has had only so many moves since.
static bool hook_is_possible(const Checker *checker, const ReachableRegion *region,
                             const Tee *tee) {
    const Rules *rules = &checker->rules;
    const Hook *hook = &tee->hook;
    if (hook->state != HOOK_FLYING && hook->state != HOOK_ON_WALL) {
        return true;
    }
    const Fixed reach = MAX(rules->hook_reach, rules->hook_start) + UNIT;
    const bool is_near_tee = region->abilities.teleport_guns != 0 ||
                             vec_length(vec_sub(hook->tip, tee->position)) <=
                                 reach + (int64_t)MAX(hook->age, 1) * start_longest_move(rules);
    const bool is_in_reach =
        hook->exit > 0
            ? vec_shorter_than(
                  vec_sub(hook->tip, teleport_exit_position(checker->map, hook->exit - 1)), reach)
            : is_near_tee && reachable_region_is_near(region, hook->tip, reach);
    return is_in_reach &&
           (hook->state == HOOK_FLYING || touches_hookable_wall(checker->map, hook->tip));
}

static bool check_living_tee(const Checker *checker, const RecordedPlayer *recorded, Error *error) {
    const Tee *tee = &recorded->tee;
    const ReachableRegion *region =
        tee->lap.state == LAP_NONE ? checker->before_start : checker->course;
    const bool is_stuck_at_exit = tile_is_wall(terrain_at(checker->map, tee->position));
    if (!reachable_region_is_near(region, tee->position, 0) ||
        !(is_stuck_at_exit || terrain_fits(checker->map, TEE_SHAPE, tee->position)) ||
        terrain_kills(checker->map, &checker->rules, tee->position)) {
        return FAIL(error, "its position is one that no tee %s",
                    tee->lap.state == LAP_NONE ? "has before the start" : "can have");
    }
    const Tee possible = possible_living_tee(checker, region, recorded);
    return compare(&TEE_FIELDS, tee, &possible, error) &&
           (hook_is_possible(checker, region, tee) || FAIL(error, "its hook cannot be there")) &&
           start_check_motion(checker->start, recorded, checker->map, &checker->rules, error);
}

static Player possible_player(const Checker *checker, const RecordedPlayer *recorded) {
    Player player = recorded->player;
    const bool alive = recorded->tee.state == TEE_ALIVE;
    player.stage = checker->start->stage_id;
    player.team = player.team == TEAM_SPECTATORS && !alive ? TEAM_SPECTATORS : TEAM_NONE;
    const bool may_leave_world = checker->map->settings.pauseable != 0;
    player.stance = alive && (player.stance == STANCE_PAUSED || may_leave_world) ? player.stance
                                                                                 : STANCE_PLAYING;
    player.eliminated = player.ready = false;
    player.streak = 0;
    player.granted = (Auras){.honours = player.granted.honours};
    auras_add(&player.granted, recorded->player.granted.state);
    auras_add(&player.granted, recorded->player.granted.status);
    return player;
}

static bool check_player(const Checker *checker, const RecordedPlayer *recorded, Error *error) {
    const Player player = possible_player(checker, recorded);
    const Tee dead = possible_dead_tee(&recorded->tee);
    return (compare(&PLAYER_FIELDS, &recorded->player, &player, error) &&
            (recorded->tee.state == TEE_ALIVE
                 ? check_living_tee(checker, recorded, error)
                 : compare(&TEE_FIELDS, &recorded->tee, &dead, error))) ||
           FAIL_IN(error, "player %d", recorded->id);
}

// --- The rest of the stage

static bool check_stage(const Checker *checker, Error *error) {
    const Stage *claimed = &checker->start->stage;
    const bool counts_down = claimed->phase == PHASE_COUNTDOWN;
    Stage stage = *claimed;
    stage.phase = counts_down ? PHASE_COUNTDOWN : PHASE_PLAYING;
    stage.timer = counts_down ? MIN(stage.timer, checker->rules.countdown_time) : 0;
    return compare(&STAGE_FIELDS, claimed, &stage, error) || FAIL_IN(error, "\"stage\"");
}

static bool is_listed(const RunStart *start, PlayerId id) {
    bool listed = false;
    for (int32_t i = 0; i < start->players.count; i++) {
        listed |= start->players.items[i].id == id;
    }
    return listed;
}

static Projectile possible_shot(const Checker *checker, const Inventory *supplied,
                                Projectile shot) {
    const Rules *rules = &checker->rules;
    const bool beam = weapon_is_beam(shot.weapon);
    if (!weapon_uses_ammo(shot.weapon) || !inventory_has(supplied, shot.weapon)) {
        shot.weapon = shot.weapon == WEAPON_NONE ? WEAPON_PISTOL : WEAPON_NONE;
    }
    shot.age =
        CLAMP(shot.age, 1, MAX(beam ? rules->beam_pause : rules->weapons[shot.weapon].life, 1));
    shot.pellets &=
        (uint8_t)((1 << (shot.weapon == WEAPON_SHOTGUN ? rules->shotgun_pellets : 1)) - 1);
    shot.reach = beam ? MIN(shot.reach, rules->beam_reach) : 0;
    shot.bounces = beam ? MAX(shot.bounces, 1) : 0;
    const bool has_map_rules = map_rules_at(checker->map, shot.origin) != 0;
    const bool is_in_zone =
        shot.map_rules > 1 && checker->visited->marks[MARK_TUNE_ZONE][shot.map_rules - 1];
    shot.map_rules = !has_map_rules ? 0 : is_in_zone ? shot.map_rules : 1;
    shot.earlier_age = marks_have(&checker->map->marks, MARK_SHOT_TELEPORT) ? shot.earlier_age : 0;
    shot.orphan |= !is_listed(checker->start, shot.shooter);
    return shot;
}

static bool check_shots(const Checker *checker, Error *error) {
    const Rules *rules = &checker->rules;
    const Supplies supplies = supplies_in(checker, checker->visited);
    for (int32_t i = 0; i < checker->start->projectiles.count; i++) {
        const Projectile *shot = &checker->start->projectiles.items[i];
        const Projectile possible = possible_shot(checker, &supplies.arms, *shot);
        const Fixed range = weapon_is_beam(shot->weapon) ? rules->beam_reach : rules->muzzle;
        if (!compare(&PROJECTILE_FIELDS, shot, &possible, error) ||
            !(marks_have(&checker->map->marks, MARK_SHOT_TELEPORT) ||
              reachable_region_is_near(checker->visited, shot->origin, range + TILE) ||
              FAIL(error, "nobody can have fired it from there"))) {
            return FAIL_IN(error, "projectile %d", i + 1);
        }
    }
    return true;
}

static bool has_turret_for(const Map *map, const TurretShot *shot) {
    const Box origin = {shot->origin, shot->origin};
    FOR_EACH_MACHINE_NEAR (machine, map, origin) {
        const Mark *mark = &machine->mark;
        const Box places = {
            {(machine->left + mark->range) * UNIT, (machine->top + mark->range) * UNIT},
            {(machine->right - mark->range) * UNIT, (machine->bottom - mark->range) * UNIT}};
        if (mark->kind == MARK_TURRET && mark->thaws == shot->thaws &&
            mark->explodes == shot->explodes && box_contains(places, shot->origin)) {
            return true;
        }
    }
    return false;
}

static bool check_turret_shots(const Checker *checker, Error *error) {
    for (int32_t i = 0; i < checker->start->turret_shots.count; i++) {
        const TurretShot *shot = &checker->start->turret_shots.items[i];
        if (shot->age < 1 || shot->age > TURRET_SHOT_STEPS || !has_turret_for(checker->map, shot)) {
            return FAIL(error, "no turret can have fired turret shot %d", i + 1);
        }
    }
    return true;
}

static bool can_set(const Mark *mark, const Switch *value) {
    const bool same_way = value->off == (mark->kind == MARK_SWITCH_OFF);
    return value->wait > 0 ? same_way && value->wait <= switch_mark_steps(mark)
                           : same_way == (switch_mark_steps(mark) == 0);
}

static bool check_switches(const Checker *checker, Error *error) {
    const Switch *switches = checker->start->switches;
    bool possible[MARK_NUMBERS] = {false};
    for (int32_t i = 0; i < checker->map->marks.all.count; i++) {
        const Mark *mark = &checker->map->marks.all.items[i];
        if ((mark->kind == MARK_SWITCH_ON || mark->kind == MARK_SWITCH_OFF) &&
            checker->visited->cells[mark->cell]) {
            possible[mark->number] |= can_set(mark, &switches[mark->number]);
        }
    }
    for (int32_t i = 0; i < MARK_NUMBERS; i++) {
        const bool is_changed =
            switches[i].off != checker->map->settings.open_switches[i] || switches[i].wait > 0;
        if (is_changed && !possible[i]) {
            return FAIL(error, "nobody can have set switch %d so", i);
        }
    }
    return true;
}

// A team's clock starts only while none of it has a lap, and its course was cleared as it spawned.
static bool check_start(Checker *checker, Error *error) {
    const RunStart *start = checker->start;
    int32_t members = 0;
    bool has_lap = false;
    for (int32_t i = 0; i < start->players.count; i++) {
        members += start->players.items[i].player.team != TEAM_SPECTATORS;
        has_lap |= start->players.items[i].tee.lap.state != LAP_NONE;
    }
    const bool is_team = start->stage_id != MAIN_STAGE;
    if (is_team && members > 1 && has_lap) {
        return FAIL(error, "one of its team is past the start already");
    }
    checker->visited = is_team && !has_lap ? checker->before_start : checker->course;
    bool possible = check_stage(checker, error) && start_check_history(start, error);
    for (int32_t i = 0; possible && i < start->players.count; i++) {
        possible = check_player(checker, &start->players.items[i], error);
    }
    return possible && check_shots(checker, error) && check_turret_shots(checker, error) &&
           check_switches(checker, error);
}

// An arrival replaces a player's whole state, so it could otherwise put anyone anywhere.
static bool check_arrivals(const Checker *checker, const Run *run, Error *error) {
    bool present[MAX_PLAYERS] = {false};
    for (int32_t i = 0; i < run->start.players.count; i++) {
        present[run->start.players.items[i].id] = true;
    }
    for (int32_t i = 0; i < run->input_log.changes.count; i++) {
        const InputChange *change = &run->input_log.changes.items[i];
        const bool arrives = change->kind == INPUT_CHANGE_ARRIVE;
        const RecordedPlayer *recorded =
            arrives ? &run->input_log.arrivals.items[change->value] : NULL;
        if (arrives && (present[change->player] || change->player == run->runner ||
                        recorded->tee.state != TEE_ABSENT)) {
            return FAIL(error, "keystroke %d: player %d can only arrive from elsewhere, and spawn",
                        i + 1, change->player);
        }
        if (arrives && !check_player(checker, recorded, error)) {
            return FAIL_IN(error, "keystroke %d", i + 1);
        }
        present[change->player] =
            arrives || (present[change->player] && change->kind != INPUT_CHANGE_LEAVE);
    }
    return true;
}

bool run_check_start(const Run *run, const Map *map, Error *error) {
    const Rules rules = rules_from_tunings(&run->tunings);
    Checker checker = {&run->start, map, rules_upper_bound(&rules, map),
                       reachable_region_create(map, REGION_BEFORE_START),
                       .course = reachable_region_create(map, REGION_WHOLE_COURSE)};
    const bool possible =
        (check_start(&checker, error) || FAIL_IN(error, "the rules cannot give its start")) &&
        (check_arrivals(&checker, run, error) ||
         FAIL_IN(error, "the rules cannot give its arrivals"));
    reachable_region_destroy(checker.before_start);
    reachable_region_destroy(checker.course);
    return possible;
}
