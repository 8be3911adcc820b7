// Who is a friend: those marked on this computer, and those on the player's community.
#pragma once

#include "client/screens/online_info.h"
#include "client/storage/prefs.h"

// Both are borrowed.
typedef struct {
    const KnownPlayers *marked;
    const OnlineInfo *online; // may be NULL
} Friends;

bool friends_have(Friends friends, PublicKey key);

// Whether the name looks like a friend's, and the key is not that of any friend so named.
bool impersonates_friend(Friends friends, const char *name, PublicKey key);
