#include "server/game/map_choices.h"

#include "shared/base/text.h"
#include "shared/map/map_players.h"

#include <string.h>

typedef struct {
    MapChoice choice;
    double cost; // the lowest are offered
} Candidate;

typedef struct {
    const Game *game;
    MapRanking ranking;
    LIST(Candidate) list;
} Candidates;

MapChoices map_choices_make(bool threaded) {
    return (MapChoices){.loader = rotation_loader_create(threaded)};
}

void map_choices_release(MapChoices *choices) {
    rotation_loader_destroy(choices->loader);
    free(choices->maps.items);
}

bool map_choices_prepare(MapChoices *choices) {
    if (!choices->listed) {
        choices->maps = shipped_maps_list();
        choices->listed = true;
    }
    while (choices->read < choices->maps.count && rotation_loader_poll(choices->loader)) {
        ShippedMap *map = &choices->maps.items[choices->read];
        const RotationNames names = rotation_names_of_one(map->name);
        Rotation loaded;
        Error error;
        if (rotation_loader_take(choices->loader, &names, &loaded, &error)) {
            shipped_map_describe(map, loaded.maps[0]);
        }
        rotation_release(&loaded);
        if (rotation_loader_is_busy(choices->loader)) {
            return false;
        }
        choices->read++;
    }
    return choices->read == choices->maps.count;
}

static MapChoice choice_of(const char *name, const Ruleset *ruleset) {
    MapChoice choice = {.mode = ruleset->mode->id};
    text_copy(choice.name, sizeof choice.name, name);
    if (ruleset_rules_slot(ruleset) >= 0) {
        text_copy(choice.mod_title, sizeof choice.mod_title, ruleset_title(ruleset));
    }
    return choice;
}

static Ruleset rules_in_rotation(const Rotation *rotation, const ServerConfig *config,
                                 int32_t index) {
    return rotation_ruleset(rotation, config, &rotation->changes[index], rotation->maps[index]);
}

static void consider(Candidates *candidates, MapChoice choice, int32_t made_for,
                     bool is_preferred) {
    const double cost = map_ranking_cost(candidates->ranking, choice.name, made_for, is_preferred);
    if (cost >= 0) {
        *LIST_ADD(candidates->list) = (Candidate){choice, cost};
    }
}

static void find_candidates(Candidates *candidates, const MapChoices *choices,
                            const ServerConfig *config) {
    const Rotation *rotation = &candidates->game->rotation;
    for (int32_t i = 0; i < rotation->count; i++) {
        const Map *map = rotation->maps[i];
        const Ruleset ruleset = rules_in_rotation(rotation, config, i);
        if (!ruleset.mode->race && mode_for_map(ruleset.mode, map) == ruleset.mode) {
            consider(candidates, choice_of(map->name, &ruleset),
                     map->players > 0 ? map->players : map_estimate_players(map),
                     !config->vary_maps);
        }
    }
    const Ruleset hosts = rotation_ruleset(rotation, config, &(RuleChanges){""}, NULL);
    for (int32_t i = 0; i < choices->read; i++) {
        const ShippedMap *map = &choices->maps.items[i];
        if (!hosts.mode->race && shipped_map_suits(map, hosts.mode) &&
            rotation_find(rotation, map->name) < 0) {
            consider(candidates, choice_of(map->name, &hosts), map->players, false);
        }
    }
}

static bool is_offered(const NextMatchMessage *vote, const Game *game, const char *name) {
    bool found = text_equal(name, game->world->map->name);
    for (int32_t i = 0; i < vote->map_count; i++) {
        found |= text_equal(name, vote->maps[i].name);
    }
    return found;
}

static int by_cost(const void *a, const void *b) {
    const Candidate *first = a;
    const Candidate *second = b;
    return first->cost != second->cost ? (first->cost > second->cost) - (first->cost < second->cost)
                                       : strcmp(first->choice.name, second->choice.name);
}

void map_choices_fill(const MapChoices *choices, const Game *game, const ServerConfig *config,
                      NextMatchMessage *vote) {
    const int32_t next = game_upcoming_map(game, config);
    if (next >= 0) {
        const Ruleset ruleset = rules_in_rotation(&game->rotation, config, next);
        vote->maps[0] = choice_of(game->rotation.maps[next]->name, &ruleset);
        vote->map_count = vote->default_choice = 1;
    }
    const State *state = game_state(game);
    int32_t players = 0;
    FOR_EACH_ID (id, state->player_ids) {
        players += state->players[id].team != TEAM_SPECTATORS;
    }
    Candidates candidates = {
        game, .ranking = {players, hash_add(state->seed, game_match_number(game, MAIN_STAGE))}};
    find_candidates(&candidates, choices, config);
    if (candidates.list.count > 0) {
        qsort(candidates.list.items, (size_t)candidates.list.count, sizeof(Candidate), by_cost);
    }
    for (int32_t i = 0; i < candidates.list.count && vote->map_count < MAX_MAP_CHOICES; i++) {
        if (!is_offered(vote, game, candidates.list.items[i].choice.name)) {
            vote->maps[vote->map_count++] = candidates.list.items[i].choice;
        }
    }
    if (config->vary_maps && vote->map_count > 0) {
        vote->default_choice = 1;
    }
    free(candidates.list.items);
}
