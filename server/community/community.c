#include "server/community/community.h"

#include "server/community/access.h"
#include "server/community/accounts.h"
#include "server/community/bans.h"
#include "server/community/contacts.h"
#include "server/community/disconnect.h"
#include "server/community/presence.h"
#include "server/community/server_list.h"
#include "shared/net/community/server_list_json.h"

enum { MAX_CONNECTIONS_PER_KEY = 8, PUBLIC_LIST_VERSION = 1 };

static const struct {
    RequestHandler *handle;
    bool needs_account;
} REQUESTS[] = {
    [COMMUNITY_HELLO] = {handle_hello, false},
    [COMMUNITY_REGISTER] = {handle_register, false},
    [COMMUNITY_RENAME] = {handle_rename, true},
    [COMMUNITY_DELETE_ACCOUNT] = {handle_delete_account, true},
    [COMMUNITY_SET_INVISIBLE] = {handle_set_invisible, true},
    [COMMUNITY_STORE_CODE] = {handle_store_code, true},
    [COMMUNITY_REVOKE_CODE] = {handle_revoke_code, true},
    [COMMUNITY_LOOK_UP_CODE] = {handle_look_up_code, false},
    [COMMUNITY_CHANGE_CONTACT] = {handle_change_contact, true},
    [COMMUNITY_SET_PRESENCE] = {handle_set_presence, false},
    [COMMUNITY_INVITE] = {handle_invite, true},
    [COMMUNITY_GET_SETTINGS] = {handle_get_settings, true},
    [COMMUNITY_PUT_SETTINGS] = {handle_put_settings, true},
    [COMMUNITY_LIST_SERVERS] = {handle_list_servers, false},
    [COMMUNITY_LIST_ME] = {handle_list_me, false},
    [COMMUNITY_LOOK_UP_NAME] = {handle_look_up_name, false},
};
ASSERT_ROWS(REQUESTS, COMMUNITY_REQUEST_COUNT);

static void index_name(void *names, const AccountRow *row) {
    name_index_add(names, &row->player);
}

Community *community_create(const CommunitySetup *setup, Error *error) {
    CommunityStore *store = community_store_open(setup->database_path, error);
    if (store == NULL) {
        return NULL;
    }
    Community *community = NEW(Community);
    community->key = setup->key;
    community->limits = setup->limits;
    community->sink = setup->sink;
    community->on_server_banned = setup->on_server_banned;
    community->context = setup->context;
    community->store = store;
    secure_random_bytes((uint8_t *)&community->request_limits.salt,
                        sizeof community->request_limits.salt);
    stored_accounts_visit(store, index_name, &community->names);
    community->bans = stored_bans(store);
    if (community_store_take_failure(store, error)) {
        community_destroy(community);
        return NULL;
    }
    return community;
}

void community_destroy(Community *community) {
    connection_table_release(&community->connections);
    free(community->outbox.items);
    free(community->bans.items);
    free(community->names.items);
    community_store_close(community->store);
    free(community);
}

static bool admit(const Community *community, const PeerInfo *peer, CommunityResult *result) {
    const Ban *ban = bans_find(community, peer->key, peer->address.host);
    if (ban != NULL) {
        return bans_refuse(result, ban);
    }
    int32_t from_address = 0;
    for (int32_t i = 0; i < community->connections.count; i++) {
        from_address +=
            community->connections.items[i].connection->address.host == peer->address.host;
    }
    if (from_address >= community->limits.connections_per_address) {
        return community_refuse(
            result, REFUSAL_LIMIT,
            "too many games are connected from your address: close one, or ask the "
            "community's host to raise connections-per-address");
    }
    return connection_table_with_key(&community->connections, peer->key).count <
               MAX_CONNECTIONS_PER_KEY ||
           community_refuse(result, REFUSAL_LIMIT,
                            "you are connected from %d games already: close one",
                            MAX_CONNECTIONS_PER_KEY);
}

static void on_connected(Community *community, PeerId peer, const PeerInfo *info) {
    CommunityMessage goodbye = {.kind = COMMUNITY_GOODBYE};
    if (admit(community, info, &goodbye.result)) {
        connection_table_add(&community->connections, peer, info);
    } else {
        community_send(community, peer, &goodbye);
    }
}

static bool carry_out(Request *request) {
    Community *community = request->community;
    const CommunityMessageKind kind = request->message->kind;
    if (!request_limits_allow(&community->request_limits, &request->from->limiters,
                              request->from->address.host, kind, community->now)) {
        return community_refuse(request->result, REFUSAL_TOO_FAST,
                                "too many requests: wait a few seconds, and try again");
    }
    if (REQUESTS[kind].needs_account) {
        request->account = stored_account(community->store, request->from->key);
        if (!request->account.registered) {
            return community_refuse(request->result, REFUSAL_NO_ACCOUNT,
                                    "that needs an account on this community: choose a name first");
        }
    }
    return REQUESTS[kind].handle(request);
}

static void answer(Community *community, CommunityConnection *from,
                   const CommunityMessage *message) {
    CommunityMessage reply = {COMMUNITY_RESULT, message->request, .result.refusal = REFUSAL_NONE};
    const bool done = carry_out(&(Request){community, from, message, .result = &reply.result});
    if (community_report_failure(community) && !done) {
        community_refuse(
            &reply.result, REFUSAL_STORAGE,
            "the community cannot use its disk, which may be full, so nothing was changed: "
            "tell its host, and try again later");
    }
    community_send(community, from->peer, &reply);
}

// Only the last chunk is answered.
static void on_settings_chunk(Community *community, CommunityConnection *from,
                              const CommunityMessage *message) {
    if (from->upload == NULL) {
        from->upload = NEW(SettingsReceiver);
    }
    const ChunksStatus status = settings_receiver_add(from->upload, &message->settings);
    if (status == CHUNKS_OUT_OF_ORDER) {
        disconnect_with_reason(community, from, REFUSAL_OTHER,
                               "the settings arrived out of order: update Hookline");
    } else if (status == CHUNKS_COMPLETE) {
        answer(community, from, message);
        free(from->upload);
        from->upload = NULL;
    }
}

static void on_request(Community *community, CommunityConnection *from,
                       const CommunityMessage *message) {
    if (!request_limits_allow_message(&from->limiters, community->now)) {
        disconnect_with_reason(community, from, REFUSAL_TOO_FAST,
                               "far too many requests: wait a minute, and connect again");
    } else if (message->kind == COMMUNITY_PUT_SETTINGS) {
        on_settings_chunk(community, from, message);
    } else {
        answer(community, from, message);
    }
}

DecodeResult community_receive(Community *community, const TransportEvent *event) {
    community->now = MAX(community->now, event->at);
    if (event->kind == TRANSPORT_CONNECTED) {
        on_connected(community, event->peer, event->peer_info);
        return DECODED_URGENT;
    }
    CommunityConnection *from = connection_table_find(&community->connections, event->peer);
    if (from == NULL) {
        return DECODED_URGENT;
    }
    const uint32_t host = from->address.host;
    community->packets_sent = 0;
    community->bytes_sent = 0;
    CommunityMessage message;
    if (event->kind != TRANSPORT_PACKET) {
        disconnect_ended(community, from);
    } else if (community_message_decode(event->packet->data, event->packet->size, &message) &&
               community_message_is_request(&message)) {
        on_request(community, from, &message);
    } else {
        return DECODED_MALFORMED;
    }
    community_report_failure(community);
    request_limits_charge(&community->request_limits, host, community->packets_sent,
                          community->bytes_sent, community->now);
    return DECODED_URGENT;
}

void community_flush(Community *community) {
    community_store_sync(community->store);
    community_report_failure(community);
    outbox_flush(&community->outbox, community->sink);
}

bool community_is_banned(const Community *community, PublicKey key, uint32_t host) {
    return bans_find(community, key, host) != NULL;
}

bool community_is_listed(const Community *community, PublicKey server) {
    return connection_table_find_server(&community->connections, server) != NULL;
}

JoinAccess community_join_access(Community *community, PublicKey player, PublicKey server) {
    const JoinAccess access =
        community_is_banned(community, player, 0)
            ? JOIN_REFUSED
            : access_to(community, connection_table_find_server(&community->connections, server),
                        player);
    community_report_failure(community);
    return access;
}

cJSON *community_public_list(const Community *community) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", PUBLIC_LIST_VERSION);
    cJSON *servers = cJSON_AddArrayToObject(root, "servers");
    for (int32_t i = 0; community != NULL && i < community->connections.count; i++) {
        const CommunityConnection *server = community->connections.items[i].connection;
        if (server->listing != NULL &&
            server->listing->description.visibility == VISIBLE_TO_EVERYONE) {
            const ListedServer entry = server_list_entry(server);
            listed_server_append_json(servers, &entry);
        }
    }
    return root;
}

uint64_t community_list_revision(const Community *community) {
    return community->list_revision;
}
