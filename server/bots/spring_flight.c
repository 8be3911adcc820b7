#include "server/bots/spring_flight.h"

#include "shared/sim/terrain.h"

// It rises along a spring's arc, or faster than it could by itself.
static bool is_thrown(const BotContext *bot, const Tee *tee) {
    if (bot->grid->spring_arcs.count == 0 || tee->velocity.y >= 0) {
        return false;
    }
    const NavCell cell = nav_grid_cell(bot->grid, vec2d_from_position(tee->position));
    return -tee->velocity.y > MAX(bot->rules->jump_speed, bot->rules->hook_pull_speed) ||
           (nav_grid_flags(bot->grid, cell) & NAV_SPRING_ARC) != 0;
}

SpringFlight spring_flight_of(const BotContext *bot, const Tee *tee) {
    if (!is_thrown(bot, tee)) {
        return (SpringFlight){vec2d_from_position(tee->position), 0};
    }
    const int32_t steps = MIN(-tee->velocity.y / MAX(bot->rules->gravity, 1), SPRING_ARC_STEPS);
    const Vec way = {tee->velocity.x * steps, tee->velocity.y * steps / 2};
    const RayHit ray = terrain_raycast(bot->grid->map, tee->position, vec_add(tee->position, way));
    return (SpringFlight){vec2d_from_position(ray.end), steps};
}
