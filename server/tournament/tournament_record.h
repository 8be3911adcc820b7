// The part of a tournament that is stored, and not sent to clients.
#pragma once

#include "server/bots/skill_levels.h"
#include "shared/net/protocol/message.h"

// How a member is known again. A bot has a zero key.
typedef struct {
    PublicKey key;
    int32_t seat;
    Skill skill;
} MemberIdentity;

typedef struct {
    int32_t wait_seconds;
    MemberIdentity identities[MAX_ENTRANTS][MAX_TEAM_SIZE];
} TournamentRecord;
