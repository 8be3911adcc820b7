// Finding servers on the LAN. A scanner broadcasts a request to one fixed UDP port, on which every
// server of a machine listens at once, whatever port it plays on. docs/protocol.md has the format.
#pragma once

#include "shared/base/json.h"
#include "shared/net/protocol/message.h"

enum { DISCOVERY_PORT = 8312, MAX_LISTED_TAGS = 48, MAX_FOUND_SERVERS = 256 };

// What a server says of itself.
typedef struct {
    char name[TITLE_SIZE], map[MAP_NAME_SIZE], mode[24];
    int32_t players, max_players, bots; // `players` includes the bots
    bool has_password;
    int32_t tag_count;
    uint32_t tags[MAX_LISTED_TAGS]; // key_tag of the people there
} ServerInfo;

// --- A server's side

typedef struct LanResponder LanResponder;

// Answers on a thread of its own, for a server that plays on `game`. One that is bound to an
// address answers only requests to that address, and broadcasts on its network.
LanResponder *lan_responder_create(Address game, const ServerInfo *info, Error *error);
void lan_responder_destroy(LanResponder *responder);
void lan_responder_update(LanResponder *responder, const ServerInfo *info);

// --- A client's side

typedef struct {
    ServerInfo info;
    Address address;
    bool compatible; // it speaks our protocol
    Seconds ping;
    uint32_t id; // the same through every interface
    Seconds heard_at;
} FoundServer;

typedef struct LanScanner LanScanner;

// Asks on every interface, or on loopback alone, twice a second, from a thread of its own.
LanScanner *lan_scanner_create(bool loopback_only, Error *error);
void lan_scanner_destroy(LanScanner *scanner);

// Copies out those that have answered lately, by name. Returns how many.
int32_t lan_scanner_list(LanScanner *scanner, FoundServer found[MAX_FOUND_SERVERS]);

// The list as --list-lan prints it. Release it with cJSON_Delete.
cJSON *found_servers_json(const FoundServer *found, int32_t count);
