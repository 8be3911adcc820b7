// Finding servers on the LAN. A scanner broadcasts a request to one fixed UDP port, on which every
// server of a machine listens at once, whatever port it plays on. docs/protocol.md has the format.
#pragma once

#include "base/json.h"
#include "net/message.h"

enum { DISCOVERY_PORT = 8312, MAX_LISTED_TAGS = 48, MAX_FOUND_SERVERS = 256 };

// What a server says of itself.
typedef struct {
    char name[TITLE_SIZE], map[MAP_NAME_SIZE], mode[24];
    int32_t players, max_players, bots; // `players` includes the bots
    bool has_password;
    int32_t tag_count;
    uint32_t tags[MAX_LISTED_TAGS]; // key_tag of the people there
} Billboard;

// --- A server's side

typedef struct Beacon Beacon;

// Answers on a thread of its own, for a server that plays on `game`. One that is bound to an
// address answers only requests to that address, and broadcasts on its network.
Beacon *beacon_create(Address game, const Billboard *billboard, Error *error);
void beacon_destroy(Beacon *beacon);
void beacon_update(Beacon *beacon, const Billboard *billboard);

// --- A client's side

typedef struct {
    Billboard billboard;
    Address address;
    bool compatible; // it speaks our protocol
    Seconds ping;
    uint32_t id; // the same through every interface
    Seconds heard_at;
} FoundServer;

typedef struct Scanner Scanner;

// Asks on every interface, or on loopback alone, twice a second, from a thread of its own.
Scanner *scanner_create(bool loopback_only, Error *error);
void scanner_destroy(Scanner *scanner);

// Copies out those that have answered lately, by name. Returns how many.
int32_t scanner_list(Scanner *scanner, FoundServer found[MAX_FOUND_SERVERS]);

// The list as --list-lan prints it. Release it with cJSON_Delete.
cJSON *found_servers_json(const FoundServer *found, int32_t count);
