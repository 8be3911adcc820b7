#include "server/bots/perception.h"

#include "shared/sim/flag.h"
#include "shared/sim/inventory.h"
#include "shared/sim/pickup.h"
#include "shared/sim/projectile.h"
#include "shared/sim/terrain.h"
#include "shared/sim/view_range.h"

#include <math.h>
#include <string.h>

static const double BUMP_RANGE = 250; // tees further off are in nobody's way
static const Seconds TRAIL_TIME = 3;

static Box view_of(const BotContext *me) {
    return view_range_box(me->tee->position, MAX(me->tee->fov, 1));
}

static bool sees(const BotContext *me, Box view, PlayerId id) {
    return id != me->id && box_contains(view, me->state->tees[id].position) &&
           state_is_solid(me->state, id) && me->state->players[id].stage == me->player->stage;
}

static void add_obstacle(Perception *perception, Obstacle obstacle) {
    if (perception->obstacles.count < MAX_OBSTACLES) {
        perception->obstacles.items[perception->obstacles.count++] = obstacle;
    }
}

// Lower is more pressing.
static double rank_foe(const Perception *perception, const BotContext *me, PlayerId id) {
    const Vec2d place = vec2d_from_position(me->state->tees[id].position);
    const bool carrier = flag_carried_by(me->state, me->grid->map, id) != NO_FLAG;
    return (vec2d_distance(me->place, place) +
            (nav_grid_is_clear(me->grid, me->place, place) ? 0 : 600)) *
           (perception->has_enemy && id == perception->enemy ? 0.55 : 1) * (carrier ? 0.4 : 1);
}

static void watch(Perception *perception, PlayerId foe) {
    if (!perception->has_enemy || foe != perception->enemy) {
        memset(perception->sightings, 0, sizeof perception->sightings);
        perception->has_enemy = true;
        perception->enemy = foe;
    }
}

static void scan_tees(Perception *perception, const BotContext *me, Box view) {
    PlayerId foe = NOBODY;
    double best = HUGE_VAL;
    FOR_EACH_ID (id, me->state->player_ids) {
        if (!sees(me, view, id)) {
            continue;
        }
        const Tee *tee = &me->state->tees[id];
        if (vec2d_distance(me->place, vec2d_from_position(tee->position)) < BUMP_RANGE) {
            add_obstacle(perception, (Obstacle){.place = vec2d_from_position(tee->position),
                                                .velocity = {fixed_to_units(tee->velocity.x), 0},
                                                .radius = fixed_to_units(me->rules->contact_range),
                                                .cost = 0.2,
                                                .blocks = true});
        }
        const bool mate = teams_are_allied(me->state->players[id].team, me->player->team);
        const double rank = mate ? HUGE_VAL : rank_foe(perception, me, id);
        if (rank < best) {
            best = rank;
            foe = id;
        }
    }
    if (foe != NOBODY) {
        watch(perception, foe);
    }
}

static void scan_grenades(Perception *perception, const BotContext *me, Box view) {
    for (int32_t i = 0; i < me->state->projectile_count; i++) {
        const Projectile *shot = &me->state->projectiles[i];
        if (!weapon_explodes(shot->weapon) || shot->age < me->skill->reaction ||
            shot->stage != me->player->stage || projectile_owner(shot) == me->id) {
            continue;
        }
        const Vec at = projectile_position(me->rules, shot, 0, shot->age);
        if (box_contains(view, at)) {
            const Vec next = projectile_position(me->rules, shot, 0, shot->age + 1);
            add_obstacle(perception,
                         (Obstacle){.place = vec2d_from_position(at),
                                    .velocity = vec2d_from_position(vec_sub(next, at)),
                                    .fall = fixed_to_units(me->rules->weapons[shot->weapon].fall),
                                    .radius = fixed_to_units(me->rules->blast_radius) * 0.7,
                                    .cost = 0.8});
        }
    }
}

static Sighting sight_foe(Perception *perception, const BotContext *me, Box view) {
    if (!perception->has_enemy || !sees(me, view, perception->enemy)) {
        return (Sighting){0};
    }
    const Tee *tee = &me->state->tees[perception->enemy];
    return (Sighting){.seen = true,
                      .falling = tee->hook.state != HOOK_ON_WALL &&
                                 !terrain_is_on_ground(me->grid->map, me->rules, tee->position),
                      .place = vec2d_from_position(tee->position),
                      .velocity = vec2d_from_position(tee->velocity)};
}

void perception_update(Perception *perception, const BotContext *me) {
    // Every death is announced to the whole stage.
    if (perception->has_enemy && (!me->state->players[perception->enemy].present ||
                                  me->state->tees[perception->enemy].state != TEE_ALIVE)) {
        perception_forget_enemy(perception);
    }
    const Box view = view_of(me);
    if (me->is_decision_step) {
        perception->obstacles.count = 0;
        scan_tees(perception, me, view);
        if (me->skill->dodges) {
            scan_grenades(perception, me, view);
        }
    }
    const int32_t kept = COUNT_OF(perception->sightings);
    perception->sightings[me->now % kept] = sight_foe(perception, me, view);
    perception->perceived = perception->sightings[(me->now + kept - me->skill->reaction) % kept];
    perception->has_line_of_sight =
        perception->perceived.seen &&
        nav_grid_is_clear(me->grid, me->place, perception->perceived.place);
    if (perception->perceived.seen) {
        perception->last_seen = perception->perceived.place;
        perception->last_seen_expires = me->now + steps_in(TRAIL_TIME);
    }
}

void perception_forget_enemy(Perception *perception) {
    memset(perception->sightings, 0, sizeof perception->sightings);
    perception->has_enemy = false;
    perception->last_seen_expires = 0;
}

bool perception_expects_pickup(Perception *perception, const BotContext *me, int32_t index) {
    const Spot *spot = &me->grid->map->pickups.items[index];
    int64_t *until = &perception->missing_until[index];
    if (!box_contains(view_of(me), spot_position(spot))) {
        return me->now >= *until;
    }
    if (pickup_is_available(me->state, me->rules, me->player->stage, index)) {
        *until = 0;
        return true;
    }
    *until = me->now + pickup_respawn_steps(me->rules, spot) * 2 / 3;
    return false;
}
