#include "server/community/disconnect.h"

#include "server/community/presence.h"
#include "shared/base/log.h"

void disconnect_ended(Community *community, CommunityConnection *connection) {
    const PublicKey key = connection->key;
    const Presence before = presence_of(community, key);
    const bool was_listed = connection->listing != NULL;
    if (was_listed) {
        log_info("unlisted the server %s: %s", key_fingerprint(key).text,
                 connection->listing->description.info.name);
    }
    connection_table_remove(&community->connections, connection);
    presence_push_change(community, key, before);
    if (was_listed) {
        community->list_revision++;
        presence_push_players_on(community, key);
    }
}

void disconnect_with_reason(Community *community, CommunityConnection *connection, Refusal refusal,
                            const char *reason) {
    CommunityMessage goodbye = {.kind = COMMUNITY_GOODBYE};
    community_refuse(&goodbye.result, refusal, "%s", reason);
    community_send(community, connection->peer, &goodbye);
    disconnect_ended(community, connection);
}
