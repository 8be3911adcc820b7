// The games and game servers that are connected to a community, by peer id and by key.
#pragma once

#include "server/community/request_limits.h"
#include "shared/base/memory.h"
#include "shared/net/community/settings_chunks.h"

typedef struct {
    PeerId peer;
    Address address;
    PublicKey key;
    bool wants_pushes; // it has said HELLO
    Presence presence;
    Seconds presence_set_at;
    Listing *listing;         // NULL unless it is a listed server
    SettingsReceiver *upload; // NULL except during one
    ConnectionLimiters limiters;
} CommunityConnection;

typedef struct {
    PeerId peer;
    CommunityConnection *connection;
} ConnectionEntry;

// Sorted by key. A zeroed one is empty.
typedef LIST(ConnectionEntry) ConnectionTable;

// Valid until the table changes.
typedef struct {
    const ConnectionEntry *items;
    int32_t count;
} ConnectionRange;

CommunityConnection *connection_table_add(ConnectionTable *table, PeerId peer,
                                          const PeerInfo *info);

// Frees the connection.
void connection_table_remove(ConnectionTable *table, CommunityConnection *connection);
void connection_table_release(ConnectionTable *table);

ConnectionRange connection_table_with_key(const ConnectionTable *table, PublicKey key);

// Both give NULL if there is none.
CommunityConnection *connection_table_find(const ConnectionTable *table, PeerId peer);
CommunityConnection *connection_table_find_server(const ConnectionTable *table, PublicKey key);
