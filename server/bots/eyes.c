#include "bots/eyes.h"

#include "sim/arms.h"
#include "sim/flag.h"
#include "sim/pickup.h"
#include "sim/projectile.h"
#include "sim/sight.h"
#include "sim/terrain.h"

#include <math.h>
#include <string.h>

static const double BUMP_RANGE = 250; // tees further off are in nobody's way
static const Seconds TRAIL_TIME = 3;

static Box view_of(const Situation *me) {
    return sight_box(me->tee->position, MAX(me->tee->fov, 1));
}

static bool sees(const Situation *me, Box view, PlayerId id) {
    return id != me->id && box_holds(view, me->state->tees[id].position) &&
           state_is_solid(me->state, id) && me->state->players[id].stage == me->player->stage;
}

static void add_obstacle(Eyes *eyes, Obstacle obstacle) {
    if (eyes->obstacles.count < MAX_OBSTACLES) {
        eyes->obstacles.items[eyes->obstacles.count++] = obstacle;
    }
}

// Lower is more pressing.
static double rank_foe(const Eyes *eyes, const Situation *me, PlayerId id) {
    const Place place = place_of(me->state->tees[id].position);
    const bool carrier = flag_carried_by(me->state, me->chart->map, id) != NO_FLAG;
    return (place_distance(me->place, place) +
            (chart_is_clear(me->chart, me->place, place) ? 0 : 600)) *
           (eyes->watching && id == eyes->foe ? 0.55 : 1) * (carrier ? 0.4 : 1);
}

static void watch(Eyes *eyes, PlayerId foe) {
    if (!eyes->watching || foe != eyes->foe) {
        memset(eyes->sightings, 0, sizeof eyes->sightings);
        eyes->watching = true;
        eyes->foe = foe;
    }
}

static void scan_tees(Eyes *eyes, const Situation *me, Box view) {
    PlayerId foe = NOBODY;
    double best = HUGE_VAL;
    FOR_EACH_ID (id, me->state->player_ids) {
        if (!sees(me, view, id)) {
            continue;
        }
        const Tee *tee = &me->state->tees[id];
        if (place_distance(me->place, place_of(tee->position)) < BUMP_RANGE) {
            add_obstacle(eyes, (Obstacle){.place = place_of(tee->position),
                                          .velocity = {units_of(tee->velocity.x), 0},
                                          .radius = units_of(me->rules->contact_range),
                                          .cost = 0.2,
                                          .blocks = true});
        }
        const bool mate = teams_are_allied(me->state->players[id].team, me->player->team);
        const double rank = mate ? HUGE_VAL : rank_foe(eyes, me, id);
        if (rank < best) {
            best = rank;
            foe = id;
        }
    }
    if (foe != NOBODY) {
        watch(eyes, foe);
    }
}

static void scan_grenades(Eyes *eyes, const Situation *me, Box view) {
    for (int32_t i = 0; i < me->state->projectile_count; i++) {
        const Projectile *shot = &me->state->projectiles[i];
        if (!weapon_explodes(shot->weapon) || shot->age < me->talent->reaction ||
            shot->stage != me->player->stage || projectile_owner(shot) == me->id) {
            continue;
        }
        const Vec at = projectile_position(me->rules, shot, 0, shot->age);
        if (box_holds(view, at)) {
            const Vec next = projectile_position(me->rules, shot, 0, shot->age + 1);
            add_obstacle(eyes, (Obstacle){.place = place_of(at),
                                          .velocity = place_of(vec_sub(next, at)),
                                          .fall = units_of(me->rules->weapons[shot->weapon].fall),
                                          .radius = units_of(me->rules->blast_radius) * 0.7,
                                          .cost = 0.8});
        }
    }
}

static Sighting sight_foe(Eyes *eyes, const Situation *me, Box view) {
    if (!eyes->watching || !sees(me, view, eyes->foe)) {
        return (Sighting){0};
    }
    const Tee *tee = &me->state->tees[eyes->foe];
    return (Sighting){.seen = true,
                      .falling = tee->hook.state != HOOK_ON_WALL &&
                                 !terrain_supports(me->chart->map, me->rules, tee->position),
                      .place = place_of(tee->position),
                      .velocity = place_of(tee->velocity)};
}

void eyes_look(Eyes *eyes, const Situation *me) {
    // Every death is announced to the whole stage.
    if (eyes->watching &&
        (!me->state->players[eyes->foe].present || me->state->tees[eyes->foe].state != TEE_ALIVE)) {
        eyes_forget(eyes);
    }
    const Box view = view_of(me);
    if (me->on_beat) {
        eyes->obstacles.count = 0;
        scan_tees(eyes, me, view);
        if (me->talent->dodges) {
            scan_grenades(eyes, me, view);
        }
    }
    const int32_t kept = COUNT_OF(eyes->sightings);
    eyes->sightings[me->now % kept] = sight_foe(eyes, me, view);
    eyes->known = eyes->sightings[(me->now + kept - me->talent->reaction) % kept];
    eyes->exposed = eyes->known.seen && chart_is_clear(me->chart, me->place, eyes->known.place);
    if (eyes->known.seen) {
        eyes->trail = eyes->known.place;
        eyes->trail_until = me->now + steps_in(TRAIL_TIME);
    }
}

void eyes_forget(Eyes *eyes) {
    memset(eyes->sightings, 0, sizeof eyes->sightings);
    eyes->watching = false;
    eyes->trail_until = 0;
}

bool eyes_expect_pickup(Eyes *eyes, const Situation *me, int32_t index) {
    const Spot *spot = &me->chart->map->pickups.items[index];
    int64_t *until = &eyes->missing_until[index];
    if (!box_holds(view_of(me), spot_position(spot))) {
        return me->now >= *until;
    }
    if (pickup_is_there(me->state, me->rules, me->player->stage, index)) {
        *until = 0;
        return true;
    }
    *until = me->now + pickup_return_steps(me->rules, spot) * 2 / 3;
    return false;
}
