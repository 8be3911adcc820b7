// How often a connection, and all of an address's together, may make each request.
#pragma once

#include "shared/base/rate_limiter.h"
#include "shared/net/community/community_message.h"

// Zeroed ones are full.
typedef struct {
    RateLimiter messages, requests[COMMUNITY_REQUEST_COUNT];
} ConnectionLimiters;

typedef struct {
    RateLimiter requests[COMMUNITY_REQUEST_COUNT], writes, traffic;
} AddressLimiters;

enum { ADDRESS_BUCKETS = 1 << 14 };

// Addresses share buckets by a hash, so that memory is fixed. Set `salt`, and zero the rest.
typedef struct {
    uint64_t salt;
    AddressLimiters buckets[ADDRESS_BUCKETS];
} RequestLimits;

// Counts every message, refused or not. False if the connection is flooding.
bool request_limits_allow_message(ConnectionLimiters *connection, Seconds now);

bool request_limits_allow(RequestLimits *limits, ConnectionLimiters *connection, uint32_t host,
                          CommunityMessageKind kind, Seconds now);

// Counts what an address has made the community send, to anyone. While it is over its allowance,
// its requests are refused.
void request_limits_charge(RequestLimits *limits, uint32_t host, int32_t packets, int64_t bytes,
                           Seconds now);
