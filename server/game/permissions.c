// Roles and honours, bans and mutes. They belong to keys, so reconnecting changes nothing.
#include "server/core.h"

#include "shared/base/text.h"

void permissions_load(Server *server) {
    ServerServices *services = &server->services;
    server->standing_loaded =
        server->standing_loaded ||
        store_load_access_lists(services->store, &services->grants, &services->sanctions);
}

static KeyPermissions *find_grant(const Server *server, PublicKey key) {
    const KeyPermissionsList *grants = &server->services.grants;
    for (int32_t i = 0; i < grants->count; i++) {
        if (keys_equal(grants->items[i].key, key)) {
            return &grants->items[i];
        }
    }
    return NULL;
}

KeyPermissions permissions_of_key(const Server *server, PublicKey key) {
    const KeyPermissions *grant = find_grant(server, key);
    return grant != NULL ? *grant : (KeyPermissions){.key = key};
}

Role permissions_role(const Server *server, const Client *client) {
    return keys_equal(client->key, server->config.start.owner)
               ? ROLE_ADMIN
               : permissions_of_key(server, client->key).role;
}

void permissions_apply_auras(Server *server, PlayerId id) {
    const Client *client = server->members[id].client;
    if (client == NULL || !server_state(server)->players[id].present) {
        return;
    }
    const KeyPermissions grant = permissions_of_key(server, client->key);
    for (Aura aura = AURA_WINNER; aura <= AURA_MODERATOR; aura++) {
        if (auras_have((Auras){.honours = grant.honours}, aura) ||
            (aura == AURA_MODERATOR && grant.role != ROLE_PLAYER)) {
            server_apply(server, COMMAND_GRANT_AURA, id, (int32_t)aura);
        }
    }
}

WriteId permissions_set(Server *server, const KeyPermissions *grant) {
    KeyPermissions *place = find_grant(server, grant->key);
    *(place != NULL ? place : LIST_ADD(server->services.grants)) = *grant;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &server->members[id];
        if (slot->client != NULL && keys_equal(slot->client->key, grant->key)) {
            if (server_state(server)->players[id].present) {
                server_apply(server, COMMAND_GRANT_AURA, id, AURA_NONE);
            }
            permissions_apply_auras(server, id);
            roster_change_profile(server, id, &slot->profile);
        }
    }
    return store_put_permissions(server->services.store, grant);
}

// A new key is free, so the address counts too; but not for those who were already here, who may be
// the rest of a party, nor for staff.
const Sanction *permissions_find_sanction(const Server *server, const Client *client,
                                          SanctionKind kind) {
    const Sanctions *sanctions = &server->services.sanctions;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *sanction = &sanctions->items[i];
        const bool by_address = sanction->host == client->address.host && sanction->host != 0 &&
                                client->connected_on >= sanction->since &&
                                permissions_role(server, client) == ROLE_PLAYER;
        if (sanction->kind == kind && sanction->until > server_date(server) &&
            (keys_equal(sanction->key, client->key) || by_address)) {
            return sanction;
        }
    }
    return NULL;
}

Sanction permissions_make_sanction(const Server *server, const Client *client, SanctionKind kind,
                                   const char *reason) {
    const uint32_t host = client->address.host;
    Sanction sanction = {
        .kind = kind, .key = client->key, .host = host_is_loopback(host) ? 0 : host};
    const PlayerId id = client->seats[0].player;
    text_copy(sanction.name, sizeof sanction.name,
              id != NOBODY ? server->members[id].profile.name : "Someone");
    text_copy(sanction.reason, sizeof sanction.reason, reason);
    return sanction;
}

WriteId permissions_impose(Server *server, Sanction sanction, int64_t seconds) {
    sanction.since = server_date(server);
    sanction.until = sanction.since + seconds;
    Sanctions *sanctions = &server->services.sanctions;
    int32_t kept = 0;
    for (int32_t i = 0; i < sanctions->count; i++) {
        const Sanction *old = &sanctions->items[i];
        if (old->until > sanction.since &&
            !(old->kind == sanction.kind && keys_equal(old->key, sanction.key))) {
            sanctions->items[kept++] = *old;
        }
    }
    sanctions->count = kept;
    if (seconds > 0) {
        *LIST_ADD(*sanctions) = sanction;
    }
    return sanction_is_stored(sanction.kind) ? store_put_sanction(server->services.store, &sanction)
                                             : 0;
}
