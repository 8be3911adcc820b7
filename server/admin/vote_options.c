#include "server/admin/vote_options.h"

#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/mode.h"

#include <stdio.h>

enum { KICK_MINUTES = 5 };

#define WRITE(buffer, ...) snprintf(buffer, sizeof(buffer), __VA_ARGS__)

static bool describe_map(const Server *server, const Map *map, VoteProposal *proposal,
                         Error *error) {
    const Mode *mode = mode_with_id(server_mode_for_map(server, map));
    if (mode->id == server->config.mode) {
        WRITE(proposal->question, "Change the map to %s", map->name);
    } else {
        WRITE(proposal->question, "Play %s on %s", mode->title, map->name);
    }
    WRITE(proposal->command, "map \"%s\"", map->name);
    return mode_fits(mode, map) ||
           FAIL(error, "that map lacks %s", missing_requirement_text(mode, map));
}

// Only maps that are loaded and shipped ones: what a player types never becomes a path.
static bool draft_map(Server *server, const char *name, VoteProposal *proposal, Error *error) {
    const int32_t index = rotation_find(&server->rotation, name);
    if (index >= 0) {
        return describe_map(server, server->rotation.maps[index], proposal, error);
    }
    MapNames names = {0};
    if (!map_locate_shipped(name, names.first, error)) {
        return false;
    }
    Rotation shipped;
    Error cause;
    const bool done = map_loader_take(server->map_loader, &names, &shipped, &cause)
                          ? describe_map(server, shipped.maps[0], proposal, error)
                          : FAIL(error, "%s", error_without_folders(&cause));
    rotation_release(&shipped);
    return done;
}

static bool draft_mode(const Server *server, const char *name, VoteProposal *proposal,
                       Error *error) {
    int32_t id = 0;
    if (!option_mode(&(Option){.target = &id}, name, error)) {
        return false;
    }
    // Only a server without a rotation turns to a map that suits the mode.
    for (int32_t i = 0; config_has_rotation(&server->config) && i <= EXTRA_MAP; i++) {
        const Map *map = server->rotation.maps[i];
        if (map != NULL && !mode_fits(mode_with_id(id), map)) {
            return FAIL(error, "%s lacks %s", map->name,
                        missing_requirement_text(mode_with_id(id), map));
        }
    }
    WRITE(proposal->question, "Play %s", mode_with_id(id)->title);
    WRITE(proposal->command, "mode %s", mode_with_id(id)->name);
    return id != server->config.mode || FAIL(error, "that is the mode already");
}

static bool draft_against(const Server *server, PlayerId caller, const char *name, bool kick,
                          VoteProposal *proposal, Error *error) {
    const PlayerId id = roster_find_player(server, name, error);
    if (id == NOBODY) {
        return false;
    }
    const Client *target = server->members[id].client;
    if (target == NULL) {
        return FAIL(error, "%s is a bot", server->members[id].profile.name);
    }
    if (permissions_role(server, target) != ROLE_PLAYER) {
        return FAIL(error, "the server's staff cannot be voted out");
    }
    const Player *players = server_state(server)->players;
    if (!kick && (!players[id].present || players[id].stage != players[caller].stage ||
                  !teams_are_allied(players[id].team, players[caller].team))) {
        return FAIL(error, "only a team mate can be benched");
    }
    proposal->scope = kick ? VOTE_EVERYONE : VOTE_TEAM;
    proposal->least_voters = 3;
    WRITE(proposal->question, kick ? "Kick %s" : "Make %s a spectator",
          server->members[id].profile.name);
    if (kick) {
        WRITE(proposal->command, "ban %s %d voted out", key_text(target->key).text, KICK_MINUTES);
    } else {
        WRITE(proposal->command, "bench %s", key_text(target->key).text);
    }
    return true;
}

static bool draft_option(const Server *server, const char *name, VoteProposal *proposal,
                         Error *error) {
    error_set(error, "you can vote for: map NAME, mode NAME, restart, kick PLAYER, bench PLAYER");
    const VoteOptions *options = &server->config.vote_options;
    for (const VoteOption *option = options->items; option < options->items + options->count;
         option++) {
        if (text_equal_ignoring_case(option->name, name)) {
            WRITE(proposal->question, "%s", option->name);
            WRITE(proposal->command, "%s", option->command);
            return true;
        }
        text_append(error->text, sizeof error->text, ", %s", option->name);
    }
    return false;
}

bool vote_proposal_parse(Server *server, PlayerId caller, const char *request,
                         VoteProposal *proposal, Error *error) {
    *proposal = (VoteProposal){.scope = VOTE_EVERYONE};
    // First, since the host may call one "Restart with bots".
    if (draft_option(server, request, proposal, error)) {
        return true;
    }
    const char *rest = request;
    char kind[16];
    text_take_word(&rest, kind, sizeof kind);
    if (text_equal_ignoring_case(kind, "map")) {
        return draft_map(server, rest, proposal, error);
    }
    if (text_equal_ignoring_case(kind, "mode")) {
        return draft_mode(server, rest, proposal, error);
    }
    if (text_equal_ignoring_case(kind, "kick") || text_equal_ignoring_case(kind, "bench")) {
        return draft_against(server, caller, rest, text_equal_ignoring_case(kind, "kick"), proposal,
                             error);
    }
    if (text_equal_ignoring_case(kind, "restart") && rest[0] == '\0') {
        proposal->scope = VOTE_STAGE;
        WRITE(proposal->question, "Restart the match");
        WRITE(proposal->command, "restart %d", server_state(server)->players[caller].stage);
        return true;
    }
    return false;
}
