#include "server/community/bans.h"

#include "server/community/disconnect.h"

static bool covers(const Ban *ban, PublicKey key, uint32_t host) {
    return key_is_zero(ban->key) ? host != 0 && ban->host == host : keys_equal(ban->key, key);
}

const Ban *bans_find(const Community *community, PublicKey key, uint32_t host) {
    for (int32_t i = 0; i < community->bans.count; i++) {
        if (covers(&community->bans.items[i], key, host)) {
            return &community->bans.items[i];
        }
    }
    return NULL;
}

bool bans_refuse(CommunityResult *result, const Ban *ban) {
    return community_refuse(
        result, REFUSAL_BANNED, "%s is banned from this community%s%s%s: ask its host",
        key_is_zero(ban->key) ? "your address" : "your key", ban->reason[0] != '\0' ? " (" : "",
        ban->reason, ban->reason[0] != '\0' ? ")" : "");
}

static void forget(Community *community, Ban ban) {
    const Ban *found = bans_find(community, ban.key, ban.host);
    if (found != NULL) {
        Bans *bans = &community->bans;
        bans->items[found - bans->items] = bans->items[bans->count - 1];
        bans->count--;
    }
}

static void report_server(const Community *community, PublicKey key) {
    if (community->on_server_banned != NULL && !key_is_zero(key)) {
        community->on_server_banned(community->context, key);
    }
}

bool bans_add(Community *community, const Ban *ban) {
    if (!stored_ban_put(community->store, ban)) {
        return false;
    }
    forget(community, *ban);
    *LIST_ADD(community->bans) = *ban;
    CommunityResult result;
    bans_refuse(&result, ban);
    report_server(community, ban->key);
    for (int32_t i = community->connections.count - 1; i >= 0; i--) {
        CommunityConnection *connection = community->connections.items[i].connection;
        if (covers(ban, connection->key, connection->address.host) ||
            (connection->listing != NULL && covers(ban, connection->listing->owner.key, 0))) {
            report_server(community, connection->key);
            disconnect_with_reason(community, connection, result.refusal, result.reason);
        }
    }
    return true;
}

bool bans_remove(Community *community, const Ban *ban) {
    if (!stored_ban_delete(community->store, ban)) {
        return false;
    }
    forget(community, *ban);
    return true;
}
