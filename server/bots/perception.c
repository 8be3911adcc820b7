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
static const Seconds LAST_SEEN_TIME = 3;

static Box view_of(const BotContext *bot) {
    return view_range_box(bot->tee->position, MAX(bot->tee->fov, 1));
}

static bool sees(const BotContext *bot, Box view, PlayerId id) {
    return id != bot->id && box_contains(view, bot->state->tees[id].position) &&
           state_is_solid(bot->state, id) && bot->state->players[id].stage == bot->player->stage;
}

static void add_obstacle(Perception *perception, Obstacle obstacle) {
    if (perception->obstacles.count < MAX_OBSTACLES) {
        perception->obstacles.items[perception->obstacles.count++] = obstacle;
    }
}

// A lower rank is a better target.
static double rank_enemy(const Perception *perception, const BotContext *bot, PlayerId id) {
    const Vec2d place = vec2d_from_position(bot->state->tees[id].position);
    const bool carrier = flag_carried_by(bot->state, bot->grid->map, id) != NO_FLAG;
    return (vec2d_distance(bot->place, place) +
            (nav_grid_is_clear(bot->grid, bot->place, place) ? 0 : 600)) *
           (perception->has_enemy && id == perception->enemy ? 0.55 : 1) * (carrier ? 0.4 : 1);
}

static void set_enemy(Perception *perception, PlayerId enemy) {
    if (!perception->has_enemy || enemy != perception->enemy) {
        memset(perception->sightings, 0, sizeof perception->sightings);
        perception->has_enemy = true;
        perception->enemy = enemy;
    }
}

static void scan_tees(Perception *perception, const BotContext *bot, Box view) {
    PlayerId enemy = NOBODY;
    double best = HUGE_VAL;
    FOR_EACH_ID (id, bot->state->player_ids) {
        if (!sees(bot, view, id)) {
            continue;
        }
        const Tee *tee = &bot->state->tees[id];
        if (vec2d_distance(bot->place, vec2d_from_position(tee->position)) < BUMP_RANGE) {
            add_obstacle(perception, (Obstacle){.place = vec2d_from_position(tee->position),
                                                .velocity = {fixed_to_units(tee->velocity.x), 0},
                                                .radius = fixed_to_units(bot->rules->contact_range),
                                                .cost = 0.2,
                                                .blocks = true});
        }
        const bool teammate = teams_are_allied(bot->state->players[id].team, bot->player->team);
        const double rank = teammate ? HUGE_VAL : rank_enemy(perception, bot, id);
        if (rank < best) {
            best = rank;
            enemy = id;
        }
    }
    if (enemy != NOBODY) {
        set_enemy(perception, enemy);
    }
}

static void scan_grenades(Perception *perception, const BotContext *bot, Box view) {
    for (int32_t i = 0; i < bot->state->projectile_count; i++) {
        const Projectile *shot = &bot->state->projectiles[i];
        if (!weapon_explodes(shot->weapon) || shot->age < bot->skill->reaction ||
            shot->stage != bot->player->stage || projectile_owner(shot) == bot->id) {
            continue;
        }
        const Vec at = projectile_position(bot->rules, shot, 0, shot->age);
        if (box_contains(view, at)) {
            const Vec next = projectile_position(bot->rules, shot, 0, shot->age + 1);
            add_obstacle(perception,
                         (Obstacle){.place = vec2d_from_position(at),
                                    .velocity = vec2d_from_position(vec_sub(next, at)),
                                    .fall = fixed_to_units(bot->rules->weapons[shot->weapon].fall),
                                    .radius = fixed_to_units(bot->rules->blast_radius) * 0.7,
                                    .cost = 0.8});
        }
    }
}

static Sighting observe_enemy(Perception *perception, const BotContext *bot, Box view) {
    if (!perception->has_enemy || !sees(bot, view, perception->enemy)) {
        return (Sighting){0};
    }
    const Tee *tee = &bot->state->tees[perception->enemy];
    return (Sighting){.seen = true,
                      .falling = tee->hook.state != HOOK_ON_WALL &&
                                 !terrain_is_on_ground(bot->grid->map, bot->rules, tee->position),
                      .place = vec2d_from_position(tee->position),
                      .velocity = vec2d_from_position(tee->velocity)};
}

void perception_update(Perception *perception, const BotContext *bot) {
    // Every death is announced to the whole stage.
    const Player *enemy = &bot->state->players[perception->enemy];
    if (perception->has_enemy && (!enemy->present || enemy->stage != bot->player->stage ||
                                  bot->state->tees[perception->enemy].state != TEE_ALIVE)) {
        perception_forget_enemy(perception);
    }
    const Box view = view_of(bot);
    if (bot->is_decision_step) {
        perception->obstacles.count = 0;
        scan_tees(perception, bot, view);
        if (bot->skill->dodges) {
            scan_grenades(perception, bot, view);
        }
    }
    const int32_t kept = COUNT_OF(perception->sightings);
    perception->sightings[bot->now % kept] = observe_enemy(perception, bot, view);
    perception->perceived = perception->sightings[(bot->now + kept - bot->skill->reaction) % kept];
    perception->has_line_of_sight =
        perception->perceived.seen &&
        nav_grid_is_clear(bot->grid, bot->place, perception->perceived.place);
    if (perception->perceived.seen) {
        perception->last_seen = perception->perceived.place;
        perception->last_seen_expires = bot->now + steps_in(LAST_SEEN_TIME);
    }
}

void perception_forget_enemy(Perception *perception) {
    memset(perception->sightings, 0, sizeof perception->sightings);
    perception->has_enemy = false;
    perception->last_seen_expires = 0;
}

bool perception_expects_pickup(Perception *perception, const BotContext *bot, int32_t index) {
    const Spot *spot = &bot->grid->map->pickups.items[index];
    int64_t *until = &perception->missing_until[index];
    if (pickup_is_hidden(bot->state, bot->player->stage, index) ||
        !pickup_is_allowed(&bot->state->stages[bot->player->stage], bot->rules, spot)) {
        return false;
    }
    if (!box_contains(view_of(bot), spot_position(spot))) {
        return bot->now >= *until;
    }
    if (pickup_is_available(bot->state, bot->grid->map, bot->rules, bot->player->stage, index)) {
        *until = 0;
        return true;
    }
    *until = bot->now + pickup_respawn_steps(bot->rules, spot) * 2 / 3;
    return false;
}
