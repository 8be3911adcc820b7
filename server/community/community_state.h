// The state that a community's parts share, and how they answer. Private to server/community.
#pragma once

#include "server/community/community_limits.h"
#include "server/community/community_store.h"
#include "server/community/connection_table.h"
#include "server/community/name_index.h"
#include "server/community/outbox.h"

typedef struct Community Community;

struct Community {
    PublicKey key;
    CommunityLimits limits;
    PacketSink sink;
    Outbox outbox;
    void (*on_server_banned)(void *context, PublicKey server);
    void *context;
    CommunityStore *store;
    NameIndex names;
    Bans bans;
    ConnectionTable connections;
    RequestLimits request_limits;
    uint64_t list_revision;
    Seconds now;
    int32_t packets_sent; // these two since the current event began
    int64_t bytes_sent;
    RateLimiter failure_warnings;
};

typedef struct {
    Community *community;
    CommunityConnection *from;
    const CommunityMessage *message;
    AccountInfo account; // the sender's, before the request, if the request needs one
    CommunityResult *result;
} Request;

// Returns whether the request was carried out. If not, it has refused it or the store has failed.
typedef bool RequestHandler(const Request *request);

// Returns false.
bool community_refuse(CommunityResult *result, Refusal refusal, const char *format, ...)
    PRINTF_LIKE(3, 4);

// For the next flush. While the store has failed it sends nothing but a GOODBYE, since a message
// may rest on a read that failed.
void community_send(Community *community, PeerId to, const CommunityMessage *message);

// To each of the key's connections that has said HELLO.
void community_push(Community *community, PublicKey to, const CommunityMessage *message);
bool community_can_push(const Community *community, PublicKey to);

// Logs and clears the store's failure. Returns whether there was one.
bool community_report_failure(Community *community);
