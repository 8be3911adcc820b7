#include "server/game/game.h"

#include "server/game/unsupported_notice.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"
#include "shared/sim/mode.h"

#include <string.h>

void game_init(Game *game, const Rotation *maps, uint32_t seed) {
    game->rotation = *maps;
    game->world = NEW(World);
    game->tunings = NEW(PlayerTunings);
    game->random.seed = seed;
}

static void set_ruleset(Game *game, const Ruleset *ruleset) {
    for (int32_t slot = 0; slot < ruleset->mod_count; slot++) {
        mod_retain(ruleset->mods[slot].mod);
    }
    for (int32_t slot = 0; slot < game->ruleset.mod_count; slot++) {
        mod_release(game->ruleset.mods[slot].mod);
    }
    game->ruleset = *ruleset;
}

void game_release(Game *game) {
    bots_destroy(game->bots);
    free(game->tunings);
    free(game->practice);
    free(game->world);
    set_ruleset(game, &(Ruleset){0});
    rotation_release(&game->rotation);
}

void game_clear_mod_overrides(Game *game, ModDataKind state) {
    game->mod =
        (ModOverrides){.state = {MAX(ruleset_rules_slot(&game->ruleset), 0), .kind = state}};
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        game->mod.tunings.values[id] = TUNING_UNSET;
    }
}

const char *game_mode_name(const Game *game, StageId stage) {
    return stage == MAIN_STAGE && game_has_mod_rules(game)
               ? ruleset_name(&game->ruleset)
               : stage_mode(&game_state(game)->stages[stage])->name;
}

const char *game_mode_title(const Game *game, StageId stage) {
    return stage == MAIN_STAGE && game_has_mod_rules(game)
               ? ruleset_title(&game->ruleset)
               : stage_mode(&game_state(game)->stages[stage])->title;
}

bool game_plays_hosts_mode(const Game *game, const ServerConfig *config) {
    const Ruleset hosts = rotation_ruleset(&game->rotation, config, &(RuleChanges){""}, NULL);
    return text_equal(ruleset_name(&hosts), ruleset_name(&game->ruleset));
}

// The host's score limit is not for a mode or a mod that only the rotation has chosen.
static Tunings tunings_in_force(const Game *game, const ServerConfig *config) {
    Tunings tunings = config->tunings;
    mutators_apply(config->mutators, &tunings);
    if (!game_plays_hosts_mode(game, config)) {
        tunings.values[TUNING_score_limit] = ruleset_rules_slot(&game->ruleset) < 0
                                                 ? config->score_limits[game->ruleset.mode->id]
                                                 : 0;
    }
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        if (game->mod.tunings.values[id] != TUNING_UNSET) {
            tunings.values[id] = game->mod.tunings.values[id];
        }
    }
    const bool staff_lock_teams = game->teams_locked && game->ruleset.mode->teams;
    if (game->mod.locks_teams || staff_lock_teams || game->has_tournament) {
        tunings.values[TUNING_team_balance] = 0;
    }
    return tunings;
}

// Tees that are in play get a mutator's weapon at once, and lose it at once.
static void rearm_tees(Game *game, const Rules *before) {
    const State *state = game_state(game);
    FOR_EACH_ID (id, state->player_ids) {
        const Stage *stage = &state->stages[state->players[id].stage];
        if (stage_only_weapon(stage, before) != stage_only_weapon(stage, &game->world->rules)) {
            game_apply(game, COMMAND_REARM, id, 0);
        }
    }
}

void game_update_tunings(Game *game, const ServerConfig *config) {
    const Tunings tunings = tunings_in_force(game, config);
    player_tunings_set_common(game->tunings, &tunings);
    const Rules before = game->world->rules;
    game->world->rules = game->tunings->rules;
    if (game->mutators != config->mutators) {
        game->mutators = config->mutators;
        rearm_tees(game, &before);
    }
    bots_set_rules(game->bots, &game->world->rules);
}

static void log_ruleset(const Game *game) {
    char others[MAX_MODS * (MOD_NAME_SIZE + 8)] = "";
    for (int32_t slot = 0; slot < game->ruleset.mod_count; slot++) {
        const ActiveMod *active = &game->ruleset.mods[slot];
        if (!active->has_rules) {
            text_append(others, sizeof others, ", %s%s", others[0] == '\0' ? "with " : "",
                        active->mod->manifest.name);
        }
    }
    log_info("playing %s on %s%s", ruleset_name(&game->ruleset), game->world->map->name, others);
}

void game_load_map(Game *game, const ServerConfig *config, int32_t index) {
    Rotation *rotation = &game->rotation;
    Rotation old_extra = {0};
    if (index != EXTRA_MAP) {
        rotation_swap(rotation, EXTRA_MAP, &old_extra);
        rotation->turn = index;
    }
    rotation->current = index;
    const Map *map = rotation->maps[index];
    const uint32_t step = game_state(game)->step;
    const bool keeps_lobby = lobby_is_open(game_state(game));
    const Ruleset ruleset = rotation_ruleset(rotation, config, &rotation->current_changes, map);
    set_ruleset(game, &ruleset);
    game_clear_mod_overrides(game, MOD_DATA_SHARED);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        player_tunings_clear(game->tunings, id);
    }
    const Tunings tunings = tunings_in_force(game, config);
    memset(game->world, 0, sizeof *game->world);
    world_init(game->world, map, &tunings, ruleset.mode->id, (uint32_t)random_next(&game->random));
    // Ticks continue from map to map, so that a late packet is never taken for a new one. Two
    // changes within a tick skip one, so that their first ticks differ too.
    world_edit(game->world)->step =
        step + (game->first_tick > step / STEPS_PER_TICK ? STEPS_PER_TICK : 0);
    if (keeps_lobby) {
        game_apply(game, COMMAND_OPEN_LOBBY, NOBODY, 0);
    }
    game->first_tick = game_last_tick(game) + 1;
    map_file_prepare(&rotation->files[index], map);
    game->package = rotation->files[index].package;
    game->map_hash = rotation->files[index].hash;
    game->history = (PositionHistory){0};
    free(game->practice);
    game->practice = NEW(PracticeMemory);
    game->matches_to_stay = 0;
    game->events.count = 0;
    bots_destroy(game->bots);
    game->bots = bots_create(map, &tunings, (uint32_t)random_next(&game->random));
    game_update_tunings(game, config);
    rotation_release(&old_extra);
    log_ruleset(game);
    unsupported_notice_log(map);
}

void game_step(Game *game) {
    const int32_t earlier = game->events.count;
    world_step(game->world, &(StepParams){.inputs = game->inputs, .history = &game->history},
               &game->events);
    practice_track_ground(game->practice, game->world);
    if (game->recorder != NULL) {
        run_recorder_step(game->recorder, &game->history, game->events.items + earlier,
                          game->events.count - earlier);
    }
}

int32_t game_upcoming_map(const Game *game, const ServerConfig *config) {
    const Rotation *rotation = &game->rotation;
    const int32_t next = (rotation->turn + 1) % rotation->count;
    const bool moves =
        next != rotation->current && (rotation->count > 1 || config_has_rotation(config));
    return moves ? next : -1;
}

int32_t game_next_map(const Game *game, const ServerConfig *config) {
    const bool is_due = !game->results_are_managed &&
                        game_state(game)->stages[MAIN_STAGE].matches > game->matches_to_stay;
    return is_due ? game_upcoming_map(game, config) : -1;
}
