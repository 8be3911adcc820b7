#include "server/admin/vote_options.h"

#include "server/admin/pause_control.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/net/protocol/game_command.h"
#include "shared/sim/lesson.h"
#include "shared/sim/mode.h"
#include "shared/sim/pause.h"
#include "shared/units/mutator_text.h"

#include <stdio.h>
#include <string.h>

enum { KICK_MINUTES = 5 };

#define WRITE(buffer, ...) snprintf(buffer, sizeof(buffer), __VA_ARGS__)

static bool describe_map(const LiveConfig *live, const Map *map, VoteProposal *proposal,
                         Error *error) {
    if (map_is_tutorial(map)) {
        return FAIL(error, "the tutorial cannot be voted for");
    }
    const Ruleset ruleset = live_config_ruleset_for_map(live, map);
    const Mode *mode = ruleset.mode;
    if (text_equal(ruleset_name(&ruleset), ruleset_name(&live->game->ruleset))) {
        WRITE(proposal->question, "Change the map to %s", map->name);
    } else {
        WRITE(proposal->question, "Play %s on %s", ruleset_title(&ruleset), map->name);
    }
    WRITE(proposal->command, "map \"%s\"", map->name);
    return mode_fits(mode, map) ||
           FAIL(error, "that map lacks %s", missing_requirement_text(mode, map));
}

// Only maps that are loaded and shipped ones: what a player types never becomes a path.
static bool propose_map(const LiveConfig *live, const char *name, VoteProposal *proposal,
                        Error *error) {
    const int32_t index = rotation_find(live->rotation, name);
    if (index >= 0) {
        return describe_map(live, live->rotation->maps[index], proposal, error);
    }
    RotationNames names = {0};
    if (!map_locate_shipped(name, names.first, error)) {
        return false;
    }
    Rotation shipped;
    Error cause;
    const bool done = rotation_loader_take(live->loader, &names, &shipped, &cause)
                          ? describe_map(live, shipped.maps[0], proposal, error)
                          : FAIL(error, "%s", error_without_folders(&cause));
    rotation_release(&shipped);
    return done;
}

static bool propose_mode(const LiveConfig *live, const char *name, VoteProposal *proposal,
                         Error *error) {
    Ruleset ruleset;
    // A folder that the host gave would be found too.
    if (!live_config_check_mode(live, strpbrk(name, "/\\") != NULL ? "" : name, &ruleset, error)) {
        return false;
    }
    WRITE(proposal->question, "Play %s", ruleset_title(&ruleset));
    WRITE(proposal->command, "mode %s", ruleset_name(&ruleset));
    return !text_equal(ruleset_name(&ruleset), game_mode_name(live->game, MAIN_STAGE)) ||
           FAIL(error, "that is the mode already");
}

// Only by a mod's own name, so that a player cannot probe for the host's folders.
static bool propose_mod(const LiveConfig *live, const char *name, VoteProposal *proposal,
                        Error *error) {
    const ModLibrary *library = &live->rotation->mods;
    error_set(error, "the mods here are:%s", library->count == 0 ? " none" : "");
    for (int32_t i = 0; i < library->count; i++) {
        const Mod *mod = library->items[i].mod;
        text_append(error->text, sizeof error->text, " %s", mod->manifest.name);
        if (!text_equal_ignoring_case(mod->manifest.name, name)) {
            continue;
        }
        const bool is_on = ruleset_find_mod(&live->game->ruleset, name) >= 0;
        if (mod->server != NULL && !is_on) {
            return propose_mode(live, name, proposal, error);
        }
        WRITE(proposal->question, "Switch %s %s", mod->manifest.title, is_on ? "off" : "on");
        WRITE(proposal->command, "mod %s %s", mod->manifest.name, is_on ? "off" : "on");
        return true;
    }
    return false;
}

static bool propose_mutator(const ServerConfig *config, const char *name, VoteProposal *proposal,
                            Error *error) {
    const int32_t index = mutator_find(name, error);
    if (index == NO_MUTATOR) {
        return false;
    }
    const char *wanted = mutators_have(config->mutators, index) ? "off" : "on";
    WRITE(proposal->question, "Switch %s %s", mutator_at(index)->title, wanted);
    WRITE(proposal->command, "mutator %s %s", mutator_at(index)->name, wanted);
    return true;
}

static bool propose_against_player(const VoteContext *context, const char *name, bool kick,
                                   VoteProposal *proposal, Error *error) {
    const PlayerId id = roster_find_player(context->roster, name, error);
    if (id == NOBODY) {
        return false;
    }
    const Client *target = context->roster->slots[id].client;
    if (target == NULL) {
        return FAIL(error, "%s is a bot", roster_name(context->roster, id));
    }
    if (permissions_role(context->permissions, target->key) != ROLE_PLAYER) {
        return FAIL(error, "the server's staff cannot be voted out");
    }
    const Player *players = context->state->players;
    if (!kick && (!players[id].present || players[id].stage != players[context->caller].stage ||
                  !teams_are_allied(players[id].team, players[context->caller].team))) {
        return FAIL(error, "only a team mate can be benched");
    }
    proposal->scope = kick ? VOTE_EVERYONE : VOTE_TEAM;
    proposal->min_voters = 3;
    WRITE(proposal->question, kick ? "Kick %s" : "Make %s a spectator",
          roster_name(context->roster, id));
    if (kick) {
        WRITE(proposal->command, "ban %s %d voted out", key_text(target->key).text, KICK_MINUTES);
    } else {
        WRITE(proposal->command, "bench %s", key_text(target->key).text);
    }
    return true;
}

static const VoteOption *find_host_option(const ServerConfig *config, const char *name) {
    for (int32_t i = 0; i < config->vote_options.count; i++) {
        if (text_equal_ignoring_case(config->vote_options.items[i].name, name)) {
            return &config->vote_options.items[i];
        }
    }
    return NULL;
}

static bool fail_with_choices(const ServerConfig *config, Error *error) {
    error_set(error, "you can vote for: map NAME, mode NAME, mod NAME, mutator NAME, restart, "
                     "pause, resume, kick "
                     "PLAYER, bench PLAYER");
    for (int32_t i = 0; i < config->vote_options.count; i++) {
        text_append(error->text, sizeof error->text, ", %s", config->vote_options.items[i].name);
    }
    return false;
}

static bool propose_host_option(const ServerConfig *config, const char *name,
                                VoteProposal *proposal, Error *error) {
    const VoteOption *option = find_host_option(config, name);
    if (option == NULL) {
        return fail_with_choices(config, error);
    }
    WRITE(proposal->question, "%s", option->name);
    WRITE(proposal->command, "%s", option->command);
    return true;
}

GameCommand vote_request_parse(const ServerConfig *config, const char *request) {
    const char *rest = request;
    char word[16];
    text_take_word(&rest, word, sizeof word);
    // The host's options come first, since one may be named "Restart with bots".
    for (VoteKind kind = 0; kind < VOTE_KIND_COUNT && find_host_option(config, request) == NULL;
         kind++) {
        if (text_equal_ignoring_case(word, vote_kind_name(kind))) {
            return game_command_vote(kind, rest);
        }
    }
    return game_command_vote(VOTE_KIND_OPTION, request);
}

bool vote_proposal_make(const VoteContext *context, VoteKind kind, const char *argument,
                        VoteProposal *proposal, Error *error) {
    *proposal = (VoteProposal){.scope = VOTE_EVERYONE};
    const ServerConfig *config = context->live_config->config;
    switch (kind) {
    case VOTE_KIND_OPTION:
        return propose_host_option(config, argument, proposal, error);
    case VOTE_KIND_MAP:
        return propose_map(context->live_config, argument, proposal, error);
    case VOTE_KIND_MODE:
        return propose_mode(context->live_config, argument, proposal, error);
    case VOTE_KIND_MOD:
        return propose_mod(context->live_config, argument, proposal, error);
    case VOTE_KIND_MUTATOR:
        return propose_mutator(config, argument, proposal, error);
    case VOTE_KIND_KICK:
    case VOTE_KIND_BENCH:
        return propose_against_player(context, argument, kind == VOTE_KIND_KICK, proposal, error);
    case VOTE_KIND_RESTART:
        proposal->scope = VOTE_STAGE;
        WRITE(proposal->question, "Restart the match");
        WRITE(proposal->command, "restart %d", context->state->players[context->caller].stage);
        return argument[0] == '\0' || fail_with_choices(config, error);
    case VOTE_KIND_PAUSE:
        WRITE(proposal->question, "Pause the match");
        WRITE(proposal->command, "pause-match " PAUSE_VOTE_ARGUMENT);
        return !pause_is_held(&context->state->pause) || FAIL(error, "the match is paused already");
    case VOTE_KIND_RESUME:
        WRITE(proposal->question, "Resume the match");
        WRITE(proposal->command, "resume-match");
        return pause_is_on(&context->state->pause) || FAIL(error, "the match is not paused");
    case VOTE_KIND_COUNT:
        break;
    }
    return false;
}
