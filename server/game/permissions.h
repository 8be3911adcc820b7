// Roles, honours and sanctions such as bans. They belong to keys, so reconnecting changes nothing.
#pragma once

#include "server/net/client.h"
#include "server/store/store.h"

typedef struct {
    KeyPermissionsList keys;
    Sanctions sanctions;
    bool loaded;     // the lists include what the store holds
    PublicKey owner; // is always an admin

    Store *store;
    const ServerClock *clock;
} Permissions;

void permissions_release(Permissions *permissions);

// Adds the stored roles and sanctions, once the database can be read. Call it every tick.
void permissions_load(Permissions *permissions);

// A plain player's, for a key that has none.
KeyPermissions permissions_of_key(const Permissions *permissions, PublicKey key);
Role permissions_role(const Permissions *permissions, PublicKey key);
WriteId permissions_set(Permissions *permissions, const KeyPermissions *entry);

// NULL if the client is under none.
const Sanction *permissions_find_sanction(const Permissions *permissions, const Client *client,
                                          SanctionKind kind);
int64_t permissions_seconds_left(const Permissions *permissions, const Sanction *sanction);

// A sanction against the client's key and address, for permissions_impose.
Sanction permissions_make_sanction(const Client *client, const char *name, SanctionKind kind,
                                   const char *reason);

// Replaces the key's sanction of that kind. Zero seconds lift it.
WriteId permissions_impose(Permissions *permissions, Sanction sanction, int64_t seconds);
