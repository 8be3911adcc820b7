// What a vote is about.
#pragma once

#include "server/core.h"

typedef struct {
    VoteScope scope;
    int32_t least_voters;
    char question[CHAT_SIZE];
    char command[PATH_SIZE + 8]; // for the console, if it passes
} Ballot;

// Reads what followed /vote. The error is for the caller's eyes, unless `map_loader` is busy.
bool ballot_draft(Server *server, PlayerId caller, const char *request, Ballot *ballot,
                  Error *error);
