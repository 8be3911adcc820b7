// What a LAN search tells about a server.
#pragma once

#include "shared/base/limits.h"
#include "shared/net/transport/address.h"

enum { DISCOVERY_PORT = 8312 }; // the same for every server

enum {
    MAX_LISTED_TAGS = 48,
    MAX_LISTED_MODS = 8,
    LISTED_MAP_NAME_SIZE = 64,
    LISTED_MODE_SIZE = 24
};

typedef struct {
    char name[TITLE_SIZE], map[LISTED_MAP_NAME_SIZE];
    char mode[LISTED_MODE_SIZE];        // or the name of the mod with rules
    int32_t players, max_players, bots; // `players` includes the bots
    bool has_password;
    int32_t tag_count;
    uint32_t tags[MAX_LISTED_TAGS]; // key_tag of its human players
    int32_t mod_count;
    char mods[MAX_LISTED_MODS][LISTED_MODE_SIZE];
} ServerInfo;

typedef struct {
    ServerInfo info;
    Address address;
    bool compatible; // it has our protocol version
    Seconds ping;
    uint32_t id; // the same through every interface
    Seconds heard_at;
} FoundServer;
