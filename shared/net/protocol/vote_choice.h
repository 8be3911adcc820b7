// What the vote page can offer on this server, beyond what every client knows.
#pragma once

#include "shared/net/protocol/game_command.h"

enum { MAX_VOTE_CHOICES = 128 };

// A map of the rotation, a mod that the server has, one of the host's options, or a mutator
// that is on.
typedef struct {
    VoteKind kind; // VOTE_KIND_MODE for a mod with rules
    char name[MAP_NAME_SIZE], title[MAP_NAME_SIZE];
} VoteChoice;

typedef struct {
    int32_t count;
    VoteChoice items[MAX_VOTE_CHOICES];
} VoteChoices;

// The whole list is sent, in order, whenever it changes.
typedef struct {
    int32_t index;
    VoteChoice choice;
} VoteChoiceMessage;

void vote_choice_code(BitStream *stream, VoteChoiceMessage *message);
