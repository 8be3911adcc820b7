// A client's side of the LAN search: it broadcasts requests, and lists the servers that answer.
#pragma once

#include "shared/base/json.h"
#include "shared/net/discovery/server_info.h"

enum { MAX_FOUND_SERVERS = 256 };

typedef struct LanScanner LanScanner;

// Asks on every interface, or on loopback alone, twice a second, from a thread of its own.
LanScanner *lan_scanner_create(bool loopback_only, Error *error);
void lan_scanner_destroy(LanScanner *scanner);

// Copies out the servers that have answered recently, sorted by name. Returns how many.
int32_t lan_scanner_list(LanScanner *scanner, FoundServer found[MAX_FOUND_SERVERS]);

// The list as --list-lan prints it. Release it with cJSON_Delete.
cJSON *found_servers_json(const FoundServer *found, int32_t count);
