// Runs a community and its relay in real time, on one UDP port, with a console on standard input.
#pragma once

#include "server/community/community_limits.h"
#include "server/relay/port_range.h"
#include "shared/base/path.h"
#include "shared/net/transport/address.h"

typedef struct {
    char bind[HOST_NAME_SIZE];
    int32_t port; // 0 for any that is free
    PortRange relay_ports;
    int32_t relay_rate; // kB a second for each server
    char data_folder[PATH_SIZE];
    char publish[PATH_SIZE]; // may be empty
    CommunityLimits limits;
} CommunityConfig;

// Until the clock reaches `end`, a signal arrives or the console says so. False if it cannot start.
bool community_run(const CommunityConfig *config, Seconds end, Error *error);
