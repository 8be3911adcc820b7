// A community: accounts, friends, presence, settings and the server list. It knows no socket,
// thread or clock, only messages and a time. community_message.h says what it does with each.
#pragma once

#include "server/community/community_limits.h"
#include "server/community/join_access.h"
#include "shared/base/json.h"
#include "shared/net/community/community_message.h"

typedef struct Community Community;

typedef struct {
    const char *database_path; // ":memory:" keeps nothing
    PublicKey key;
    CommunityLimits limits;
    PacketSink sink;
    // May be NULL. For each key that a new ban covers, if it is or may be a server's.
    void (*on_server_banned)(void *context, PublicKey server);
    void *context;
} CommunitySetup;

// A database that is damaged, newer, another program's or in use is an error, and is left as it is.
Community *community_create(const CommunitySetup *setup, Error *error);
void community_destroy(Community *community);

// Takes each event of a connection for SERVICE_COMMUNITY. Its time is the event's.
DecodeResult community_receive(Community *community, const TransportEvent *event);

// Waits until the changes so far are on the disk, and only then sends the answers. So a batch of
// events waits for the disk once (a group commit).
void community_flush(Community *community);

// --- What a relay asks.

bool community_is_banned(const Community *community, PublicKey key, uint32_t host);
bool community_is_listed(const Community *community, PublicKey server);

JoinAccess community_join_access(Community *community, PublicKey player, PublicKey server);

// --- The published list: {"version": 1, "servers": [...]}, with the servers that are for everyone.

// Empty for NULL, a community that has stopped.
cJSON *community_public_list(const Community *community);

// Changes whenever that list may have.
uint64_t community_list_revision(const Community *community);
