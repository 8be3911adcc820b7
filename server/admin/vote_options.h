// What can be voted for.
#pragma once

#include "server/admin/live_config.h"
#include "server/game/roster.h"
#include "shared/base/path.h"

typedef struct {
    VoteScope scope;
    int32_t min_voters;
    char question[CHAT_SIZE];
    char command[PATH_SIZE + 8]; // for the console, if it passes
} VoteProposal;

typedef struct {
    PlayerId caller;
    const State *state;
    const Roster *roster;
    const Permissions *permissions;
    const LiveConfig *live_config;
} VoteContext;

// Reads what followed /vote. Text that names no kind is taken for one of the host's options.
GameCommand vote_request_parse(const ServerConfig *config, const char *request);

// The error is for the caller to read, unless the map loader is busy.
bool vote_proposal_make(const VoteContext *context, VoteKind kind, const char *argument,
                        VoteProposal *proposal, Error *error);
