#include "server/community/server_list.h"

#include "server/community/access.h"
#include "server/community/bans.h"
#include "server/community/disconnect.h"
#include "server/community/presence.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

ListedServer server_list_entry(const CommunityConnection *server) {
    return (ListedServer){server->key, server->listing->description,
                          .address = access_listed_address(server)};
}

static bool check_owner(const Request *request) {
    const Listing *listing = &request->message->listing;
    const OwnerProof *owner = &listing->owner;
    if (key_is_zero(owner->key)) {
        return (listing->description.hosting == HOSTING_DEDICATED &&
                listing->description.visibility == VISIBLE_TO_EVERYONE) ||
               community_refuse(
                   request->result, REFUSAL_OTHER,
                   "a server for friends, or at a home, needs an owner: host it from the game");
    }
    const Listing *before = request->from->listing;
    const bool is_verified = before != NULL && memcmp(&before->owner, owner, sizeof *owner) == 0;
    if (!is_verified && !owner_proof_verify(owner, request->from->key, request->community->key)) {
        return community_refuse(
            request->result, REFUSAL_OTHER,
            "the owner's signature is for another server or community: host it again");
    }
    const Ban *ban = bans_find(request->community, owner->key, 0);
    return ban == NULL || bans_refuse(request->result, ban);
}

// A server that this one would replace does not count.
static bool check_room(const Request *request) {
    const Community *community = request->community;
    int32_t total = 0;
    int32_t from_address = 0;
    for (int32_t i = 0; i < community->connections.count; i++) {
        const CommunityConnection *other = community->connections.items[i].connection;
        if (other->listing != NULL && !keys_equal(other->key, request->from->key)) {
            total++;
            from_address += other->address.host == request->from->address.host;
        }
    }
    if (from_address >= community->limits.servers_per_address) {
        return community_refuse(request->result, REFUSAL_LIMIT,
                                "your address already has %d servers listed: stop one, or ask the "
                                "community's host to raise servers-per-address",
                                from_address);
    }
    return total < MAX_LISTED_SERVERS ||
           community_refuse(request->result, REFUSAL_LIMIT,
                            "the community's list is full: try again later");
}

static bool changes_presence(const Listing *before, const Listing *after) {
    return !text_equal(before->description.info.name, after->description.info.name) ||
           before->description.visibility != after->description.visibility ||
           !keys_equal(before->owner.key, after->owner.key);
}

bool handle_list_me(const Request *request) {
    Community *community = request->community;
    CommunityConnection *server = request->from;
    const Listing *listing = &request->message->listing;
    const bool is_new = server->listing == NULL;
    if (!check_owner(request) || (is_new && !check_room(request))) {
        return false;
    }
    const bool tell_friends = is_new || changes_presence(server->listing, listing);
    if (is_new) {
        CommunityConnection *older =
            connection_table_find_server(&community->connections, server->key);
        if (older != NULL) {
            disconnect_with_reason(
                community, older, REFUSAL_REPLACED,
                "another server with the same key has taken this one's place in the "
                "list: give each server its own --data-dir");
        }
        server->listing = NEW(Listing);
        log_info("listed the server %s: %s", key_fingerprint(server->key).text,
                 listing->description.info.name);
    }
    *server->listing = *listing;
    community->list_revision++;
    if (tell_friends) {
        presence_push_players_on(community, server->key);
    }
    return true;
}

// A zeroed row if they have nothing to do with each other.
static ContactRow find_row(const ContactRows *rows, PublicKey key) {
    for (int32_t i = 0; !key_is_zero(key) && i < rows->count; i++) {
        if (keys_equal(rows->items[i].other.key, key)) {
            return rows->items[i];
        }
    }
    return (ContactRow){0};
}

bool handle_list_servers(const Request *request) {
    Community *community = request->community;
    NamedKey viewer = {.key = request->from->key};
    text_copy(viewer.name, sizeof viewer.name, stored_account(community->store, viewer.key).name);
    const ContactRows rows = stored_contacts(community->store, viewer.key);
    for (int32_t i = 0; i < community->connections.count; i++) {
        const CommunityConnection *server = community->connections.items[i].connection;
        if (server->listing == NULL) {
            continue;
        }
        const ContactRow owner = find_row(&rows, server->listing->owner.key);
        if (access_given(server->listing, viewer.key, owner.choices) == JOIN_REFUSED) {
            continue;
        }
        CommunityMessage message = {COMMUNITY_SERVER, .server = server_list_entry(server)};
        if (keys_equal(server->listing->owner.key, viewer.key)) {
            message.server.owner = viewer;
        } else if (relation_of(owner.choices) == RELATION_FRIEND && !owner.invisible) {
            message.server.owner = owner.other;
        }
        community_send(community, request->from->peer, &message);
    }
    free(rows.items);
    return !community_store_has_failed(community->store);
}

bool handle_look_up_name(const Request *request) {
    Community *community = request->community;
    if (request->from->listing == NULL) {
        return community_refuse(request->result, REFUSAL_OTHER,
                                "only a listed server may look up names: list it first");
    }
    CommunityMessage answer = {COMMUNITY_NAME, .player.key = request->message->player.key};
    text_copy(answer.player.name, sizeof answer.player.name,
              stored_account(community->store, answer.player.key).name);
    community_send(community, request->from->peer, &answer);
    return !community_store_has_failed(community->store);
}
