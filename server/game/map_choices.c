#include "server/game/map_choices.h"

#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_players.h"

#include <string.h>

// A map's misfit is the players that it is made for over those present, or the other way round.
static const double GOOD_MISFIT = 2.5;
static const double WORST_MISFIT = 8;

typedef struct {
    MapChoice choice;
    double cost; // the lowest are offered
} Candidate;

typedef struct {
    const Game *game;
    int32_t players;
    LIST(Candidate) list;
} Candidates;

MapChoices map_choices_make(bool threaded) {
    return (MapChoices){.loader = rotation_loader_create(threaded)};
}

void map_choices_release(MapChoices *choices) {
    rotation_loader_destroy(choices->loader);
    free(choices->maps.items);
}

static void add_file(const char *file, void *context) {
    MapChoices *choices = context;
    const char *dot = strrchr(file, '.');
    if (dot != NULL && text_equal(dot, ".tmj")) {
        ShippedMap map = {.name = ""};
        text_copy(map.name, MIN((size_t)(dot - file) + 1, sizeof map.name), file);
        *LIST_ADD(choices->maps) = map;
    }
}

bool map_choices_prepare(MapChoices *choices) {
    if (!choices->listed) {
        char folder[PATH_SIZE];
        path_of_shipped(folder, "maps");
        folder_visit(folder, add_file, choices);
        choices->listed = true;
    }
    while (choices->read < choices->maps.count && rotation_loader_poll(choices->loader)) {
        ShippedMap *map = &choices->maps.items[choices->read];
        const RotationNames names = rotation_names_of_one(map->name);
        Rotation loaded;
        Error error;
        if (rotation_loader_take(choices->loader, &names, &loaded, &error)) {
            map->modes = modes_for_map(loaded.maps[0]);
            map->players = loaded.maps[0]->players;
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

// Among those that fit well the rotation's come first, and chance decides the rest.
static void consider(Candidates *candidates, MapChoice choice, int32_t made_for, bool in_rotation) {
    const double ratio = (double)MAX(made_for, 1) / candidates->players;
    const double misfit = MAX(ratio, 1 / ratio);
    if (misfit <= WORST_MISFIT) {
        const uint64_t hash = hash_bytes(hash_add(game_state(candidates->game)->seed,
                                                  game_match_number(candidates->game, MAIN_STAGE)),
                                         choice.name, strlen(choice.name));
        const double chance = (double)(hash % 1000) / 1000;
        *LIST_ADD(candidates->list) =
            (Candidate){choice, misfit > GOOD_MISFIT ? misfit : chance + !in_rotation};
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
                     map->players > 0 ? map->players : map_estimate_players(map), true);
        }
    }
    const Ruleset hosts = rotation_ruleset(rotation, config, &(RuleChanges){""}, NULL);
    for (int32_t i = 0; i < choices->read; i++) {
        const ShippedMap *map = &choices->maps.items[i];
        if (modes_contain(map->modes, hosts.mode) && !map->modes.by_default->race &&
            map->players > 1 && rotation_find(rotation, map->name) < 0) {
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
    Candidates candidates = {game, .players = MAX(players, 2)};
    find_candidates(&candidates, choices, config);
    if (candidates.list.count > 0) {
        qsort(candidates.list.items, (size_t)candidates.list.count, sizeof(Candidate), by_cost);
    }
    for (int32_t i = 0; i < candidates.list.count && vote->map_count < MAX_MAP_CHOICES; i++) {
        if (!is_offered(vote, game, candidates.list.items[i].choice.name)) {
            vote->maps[vote->map_count++] = candidates.list.items[i].choice;
        }
    }
    free(candidates.list.items);
}
