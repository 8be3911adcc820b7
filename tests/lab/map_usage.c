#include "tests/lab/map_usage.h"

#include "server/bots/bots.h"
#include "shared/sim/teleport.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/sandbox.h"

// NULL outside the map.
static TileUsage *tile_at(MapUsage *usage, Vec point) {
    const int32_t column = point.x >> TILE_SHIFT;
    const int32_t row = point.y >> TILE_SHIFT;
    return map_contains(usage->map, column, row) ? &usage->tiles[map_cell(usage->map, column, row)]
                                                 : NULL;
}

static void count_event(MapUsage *usage, const Event *event) {
    TileUsage *tile = tile_at(usage, event->at);
    if (event->kind == EVENT_PICKUP) {
        usage->pickups[event->amount]++;
    } else if (event->kind == EVENT_KILL) {
        *(event->weapon == WEAPON_NONE ? &usage->map_deaths : &usage->kills) += 1;
    } else if (tile != NULL) {
        tile->deaths += event->kind == EVENT_DEATH;
        tile->launches += event->kind == EVENT_SPRING;
    }
}

static void count_step(MapUsage *usage, const Sandbox *game) {
    const State *state = sandbox_state(game);
    for (int32_t i = 0; i < game->events.count; i++) {
        count_event(usage, &game->events.items[i]);
    }
    FOR_EACH_ID (id, state->player_ids) {
        const Tee *tee = &state->tees[id];
        TileUsage *tile = tile_at(usage, tee->position);
        if (tee->state == TEE_ALIVE && tile != NULL) {
            tile->steps++;
            usage->portals[portal_partner(tee->last_portal)] += tee->portal_wait == PORTAL_WAIT;
        }
    }
}

static void count_result(MapUsage *usage, const Stage *stage) {
    const int32_t *points = usage->options.mode->flags ? stage->captures : stage->team_scores;
    const int64_t lead = points[TEAM_RED] - points[TEAM_BLUE];
    usage->wins[lead > 0 ? TEAM_RED : lead < 0 ? TEAM_BLUE : TEAM_NONE]++;
    usage->points[TEAM_RED] += points[TEAM_RED];
    usage->points[TEAM_BLUE] += points[TEAM_BLUE];
    usage->squared_leads += lead * lead;
}

static void play_match(MapUsage *usage, int32_t number) {
    const MapUsageOptions *options = &usage->options;
    const uint32_t seed = options->seed + (uint32_t)(options->mode->teams ? number / 2 : number);
    const Tunings tunings = fixture_tunings("score_limit=1000000 time_limit=0");
    Sandbox *game = sandbox_create(map_copy(usage->map), options->mode->name, &tunings, seed);
    Bots *bots = bots_create(game->map, &tunings, seed);
    for (int32_t i = 0; i < options->bots; i++) {
        const PlayerId id = sandbox_join(game, true);
        bots_add(bots, id, SKILL_NORMAL);
        if (options->mode->teams) {
            world_edit(&game->world)->players[id].team =
                (i + number) % 2 == 0 ? TEAM_RED : TEAM_BLUE;
        }
    }
    for (int32_t step = 0; step < options->minutes * 60 * STEPS_PER_SECOND; step++) {
        bots_think(bots, sandbox_state(game), game->inputs);
        sandbox_step(game);
        count_step(usage, game);
    }
    count_result(usage, &sandbox_state(game)->stages[MAIN_STAGE]);
    bots_destroy(bots);
    sandbox_destroy(game);
}

MapUsage *map_usage_measure(const Map *map, MapUsageOptions options) {
    MapUsage *usage = NEW(MapUsage);
    usage->map = map;
    usage->options = options;
    const int32_t area = map->width * map->height;
    usage->tiles = NEW_ARRAY(TileUsage, (size_t)area);
    for (int32_t number = 0; number < options.matches; number++) {
        play_match(usage, number);
    }
    return usage;
}

void map_usage_destroy(MapUsage *usage) {
    free(usage->tiles);
    free(usage);
}
