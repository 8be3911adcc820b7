// What a vote is about.
#pragma once

#include "server/core.h"

typedef struct {
    VoteScope scope;
    int32_t least_voters;
    char question[CHAT_SIZE];
    char command[PATH_SIZE + 8]; // for the console, if it passes
} VoteProposal;

// Reads what followed /vote. The error is for the caller's eyes, unless `map_loader` is busy.
bool vote_proposal_parse(Server *server, PlayerId caller, const char *request,
                         VoteProposal *proposal, Error *error);
