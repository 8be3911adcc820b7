#include "server/ballot.h"

#include "base/text.h"
#include "map/load.h"
#include "sim/mode.h"

#include <stdio.h>

enum { KICK_MINUTES = 5 };

#define WRITE(buffer, ...) snprintf(buffer, sizeof(buffer), __VA_ARGS__)

// Only maps of the rotation and shipped ones: what a player types never becomes a path.
static bool draft_map(const Server *server, const char *name, Ballot *ballot, Error *error) {
    WRITE(ballot->question, "Change the map to %s", name);
    const Rotation *rotation = &server->rotation;
    for (int32_t i = 0; i < rotation->count; i++) {
        if (text_equal(rotation->maps[i]->name, name)) {
            WRITE(ballot->command, "map %s", name);
            return true;
        }
    }
    Map *map = map_load_shipped(name, error);
    const Mode *mode = mode_with_id(server->config.mode);
    const bool is_free = server->config.rotation[0] == '\0'; // for the mode to follow the map
    if (map != NULL && is_free && mode_for_map(mode, map) != mode) {
        WRITE(ballot->question, "Play %s on %s", mode_for_map(mode, map)->title, name);
    }
    const bool fits = map != NULL && (is_free || mode_fits(mode, map) ||
                                      FAIL(error, "that map lacks %s", mode_misses(mode, map)));
    map_destroy(map);
    WRITE(ballot->command, "map %s", name);
    return fits;
}

static bool draft_mode(const Server *server, const char *name, Ballot *ballot, Error *error) {
    int32_t id = 0;
    if (!option_mode(&(Option){.target = &id}, name, error)) {
        return false;
    }
    // Only a server without a rotation turns to a map that suits the mode.
    for (int32_t i = 0; server->config.rotation[0] != '\0' && i < server->rotation.count; i++) {
        if (!mode_fits(mode_with_id(id), server->rotation.maps[i])) {
            return FAIL(error, "%s lacks %s", server->rotation.maps[i]->name,
                        mode_misses(mode_with_id(id), server->rotation.maps[i]));
        }
    }
    WRITE(ballot->question, "Play %s", mode_with_id(id)->title);
    WRITE(ballot->command, "mode %s", mode_with_id(id)->name);
    return id != server->config.mode || FAIL(error, "that is the mode already");
}

static bool draft_against(const Server *server, PlayerId caller, const char *name, bool kick,
                          Ballot *ballot, Error *error) {
    const PlayerId id = roster_find(server, name);
    const Client *target = id != NOBODY ? server->members[id].client : NULL;
    if (target == NULL) {
        return FAIL(error, "no person here is called \"%s\"", name);
    }
    if (standing_role(server, target) != ROLE_PLAYER) {
        return FAIL(error, "the server's staff cannot be voted out");
    }
    const Player *players = server_state(server)->players;
    if (!kick && (!players[id].present || players[id].stage != players[caller].stage ||
                  !teams_are_allied(players[id].team, players[caller].team))) {
        return FAIL(error, "only a team mate can be benched");
    }
    ballot->scope = kick ? VOTE_EVERYONE : VOTE_TEAM;
    ballot->least_voters = 3;
    WRITE(ballot->question, kick ? "Kick %s" : "Make %s a spectator",
          server->members[id].profile.name);
    if (kick) {
        WRITE(ballot->command, "ban %s %d voted out", key_text(target->key).text, KICK_MINUTES);
    } else {
        WRITE(ballot->command, "bench %s", key_text(target->key).text);
    }
    return true;
}

static bool draft_option(const Server *server, const char *name, Ballot *ballot, Error *error) {
    error_set(error, "you can vote for: map NAME, mode NAME, restart, kick PLAYER, bench PLAYER");
    const VoteOptions *options = &server->config.vote_options;
    for (const VoteOption *option = options->items; option < options->items + options->count;
         option++) {
        if (text_equal_ignoring_case(option->name, name)) {
            WRITE(ballot->question, "%s", option->name);
            WRITE(ballot->command, "%s", option->command);
            return true;
        }
        text_append(error->text, sizeof error->text, ", %s", option->name);
    }
    return false;
}

bool ballot_draft(const Server *server, PlayerId caller, const char *request, Ballot *ballot,
                  Error *error) {
    *ballot = (Ballot){.scope = VOTE_EVERYONE};
    const char *rest = request;
    char kind[16];
    text_take_word(&rest, kind, sizeof kind);
    if (text_equal(kind, "map")) {
        return draft_map(server, rest, ballot, error);
    }
    if (text_equal(kind, "mode")) {
        return draft_mode(server, rest, ballot, error);
    }
    if (text_equal(kind, "kick") || text_equal(kind, "bench")) {
        return draft_against(server, caller, rest, text_equal(kind, "kick"), ballot, error);
    }
    if (text_equal(kind, "restart")) {
        ballot->scope = VOTE_STAGE;
        WRITE(ballot->question, "Restart the match");
        WRITE(ballot->command, "restart %d", server_state(server)->players[caller].stage);
        return true;
    }
    return draft_option(server, request, ballot, error);
}
