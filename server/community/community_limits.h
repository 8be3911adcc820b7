// The limits that a community's host can change.
#pragma once

#include "shared/base/common.h"

typedef struct {
    int32_t max_accounts;
    int32_t accounts_per_address; // that were registered from it, and still exist
    int32_t servers_per_address;
    int32_t connections_per_address;
} CommunityLimits;

// Above what a school or a LAN party behind one router needs.
static inline CommunityLimits community_limits_default(void) {
    return (CommunityLimits){.max_accounts = 100000,
                             .accounts_per_address = 500,
                             .servers_per_address = 50,
                             .connections_per_address = 300};
}
