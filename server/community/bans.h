// Bans of keys, which accounts and servers both have, and of addresses.
#pragma once

#include "server/community/community_state.h"

// NULL if neither is banned. Either may be zero.
const Ban *bans_find(const Community *community, PublicKey key, uint32_t host);

// Also closes the connections that it covers, and those of the servers that the key owns.
bool bans_add(Community *community, const Ban *ban);
bool bans_remove(Community *community, const Ban *ban);

// Returns false.
bool bans_refuse(CommunityResult *result, const Ban *ban);
