#include "server/community/request_limits.h"

#include "shared/base/hash.h"

typedef struct {
    int32_t burst;
    double per_second;
} Rate;

static const struct {
    Rate connection, address;
    bool writes; // to the disk
} RATES[] = {
    [COMMUNITY_HELLO] = {{5, 0.2}, {600, 5}, false},
    [COMMUNITY_REGISTER] = {{20, 0.5}, {600, 1}, true},
    [COMMUNITY_RENAME] = {{10, 0.1}, {300, 1}, true},
    [COMMUNITY_DELETE_ACCOUNT] = {{5, 0.1}, {300, 1}, true},
    [COMMUNITY_SET_INVISIBLE] = {{10, 0.5}, {300, 2}, true},
    [COMMUNITY_STORE_CODE] = {{10, 0.2}, {300, 1}, true},
    [COMMUNITY_REVOKE_CODE] = {{10, 0.2}, {300, 1}, true},
    [COMMUNITY_LOOK_UP_CODE] = {{10, 0.2}, {300, 1}, false},
    [COMMUNITY_CHANGE_CONTACT] = {{150, 1}, {1000, 5}, true},
    [COMMUNITY_SET_PRESENCE] = {{20, 2}, {1000, 50}, false},
    [COMMUNITY_INVITE] = {{20, 0.2}, {600, 5}, false},
    [COMMUNITY_GET_SETTINGS] = {{20, 0.5}, {600, 10}, false},
    [COMMUNITY_PUT_SETTINGS] = {{20, 0.5}, {600, 5}, true},
    [COMMUNITY_LIST_SERVERS] = {{10, 1}, {600, 50}, false},
    [COMMUNITY_LIST_ME] = {{20, 2}, {1000, 100}, false},
    [COMMUNITY_LOOK_UP_NAME] = {{300, 5}, {2000, 50}, false},
};
ASSERT_ROWS(RATES, COMMUNITY_REQUEST_COUNT);

static const Rate MESSAGES = {2000, 50};
static const Rate WRITES = {1500, 5};
static const Rate TRAFFIC = {32 << 20, 1 << 20}; // bytes
enum { PACKET_COST = 100 };                      // bytes, besides its own

static bool allow(RateLimiter *limiter, Rate rate, Seconds now) {
    return rate_limiter_allow(limiter, now, 1 / rate.per_second, rate.burst);
}

static AddressLimiters *limiters_of(RequestLimits *limits, uint32_t host) {
    return &limits->buckets[hash_add(limits->salt, host) % ADDRESS_BUCKETS];
}

bool request_limits_allow_message(ConnectionLimiters *connection, Seconds now) {
    return allow(&connection->messages, MESSAGES, now);
}

bool request_limits_allow(RequestLimits *limits, ConnectionLimiters *connection, uint32_t host,
                          CommunityMessageKind kind, Seconds now) {
    AddressLimiters *address = limiters_of(limits, host);
    return allow(&connection->requests[kind], RATES[kind].connection, now) &&
           allow(&address->traffic, TRAFFIC, now) &&
           allow(&address->requests[kind], RATES[kind].address, now) &&
           (!RATES[kind].writes || allow(&address->writes, WRITES, now));
}

// The cost is known only afterwards, so the bucket may go below empty.
void request_limits_charge(RequestLimits *limits, uint32_t host, int32_t packets, int64_t bytes,
                           Seconds now) {
    RateLimiter *traffic = &limiters_of(limits, host)->traffic;
    traffic->refilled_at = MAX(traffic->refilled_at, now) +
                           (double)(bytes + (int64_t)packets * PACKET_COST) / TRAFFIC.per_second;
}
