#include "server/game/permissions.h"

#include "shared/base/text.h"

void permissions_release(Permissions *permissions) {
    free(permissions->keys.items);
    free(permissions->sanctions.items);
}

void permissions_load(Permissions *permissions) {
    permissions->loaded =
        permissions->loaded ||
        store_load_access_lists(permissions->store, &permissions->keys, &permissions->sanctions);
}

static KeyPermissions *find_key(const Permissions *permissions, PublicKey key) {
    for (int32_t i = 0; i < permissions->keys.count; i++) {
        if (keys_equal(permissions->keys.items[i].key, key)) {
            return &permissions->keys.items[i];
        }
    }
    return NULL;
}

KeyPermissions permissions_of_key(const Permissions *permissions, PublicKey key) {
    const KeyPermissions *entry = find_key(permissions, key);
    return entry != NULL ? *entry : (KeyPermissions){.key = key};
}

Role permissions_role(const Permissions *permissions, PublicKey key) {
    return keys_equal(key, permissions->owner) ? ROLE_ADMIN
                                               : permissions_of_key(permissions, key).role;
}

WriteId permissions_set(Permissions *permissions, const KeyPermissions *entry) {
    KeyPermissions *existing = find_key(permissions, entry->key);
    *(existing != NULL ? existing : LIST_ADD(permissions->keys)) = *entry;
    return store_put_permissions(permissions->store, entry);
}

int64_t permissions_seconds_left(const Permissions *permissions, const Sanction *sanction) {
    return sanction->until - server_clock_date(permissions->clock);
}

// Anyone can make a new key, so the address counts too. It does not for staff, nor for clients that
// were already connected, who may only share a router.
const Sanction *permissions_find_sanction(const Permissions *permissions, const Client *client,
                                          SanctionKind kind) {
    for (int32_t i = 0; i < permissions->sanctions.count; i++) {
        const Sanction *sanction = &permissions->sanctions.items[i];
        const bool by_address = sanction->host == client->address.host && sanction->host != 0 &&
                                client->connected_on >= sanction->since &&
                                permissions_role(permissions, client->key) == ROLE_PLAYER;
        if (sanction->kind == kind && permissions_seconds_left(permissions, sanction) > 0 &&
            (keys_equal(sanction->key, client->key) || by_address)) {
            return sanction;
        }
    }
    return NULL;
}

Sanction permissions_make_sanction(const Client *client, const char *name, SanctionKind kind,
                                   const char *reason) {
    const uint32_t host = client->address.host;
    Sanction sanction = {
        .kind = kind, .key = client->key, .host = host_is_loopback(host) ? 0 : host};
    text_copy(sanction.name, sizeof sanction.name, name);
    text_copy(sanction.reason, sizeof sanction.reason, reason);
    return sanction;
}

WriteId permissions_impose(Permissions *permissions, Sanction sanction, int64_t seconds) {
    sanction.since = server_clock_date(permissions->clock);
    sanction.until = sanction.since + seconds;
    Sanctions *sanctions = &permissions->sanctions;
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
    return sanction_is_stored(sanction.kind) ? store_put_sanction(permissions->store, &sanction)
                                             : 0;
}
