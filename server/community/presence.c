#include "server/community/presence.h"

#include "server/community/access.h"
#include "shared/base/text.h"

Presence presence_of(const Community *community, PublicKey key) {
    const ConnectionRange range = connection_table_with_key(&community->connections, key);
    const CommunityConnection *best = NULL;
    for (int32_t i = 0; i < range.count; i++) {
        const CommunityConnection *next = range.items[i].connection;
        if (best == NULL || next->presence.state > best->presence.state ||
            (next->presence.state == best->presence.state &&
             next->presence_set_at > best->presence_set_at)) {
            best = next;
        }
    }
    return best != NULL ? best->presence : (Presence){.state = PRESENCE_OFFLINE};
}

static const CommunityConnection *server_of(const Community *community, Presence presence) {
    return presence.state == PRESENCE_PLAYING
               ? connection_table_find_server(&community->connections, presence.server)
               : NULL;
}

CommunityMessage presence_contact_message(Community *community, PublicKey viewer,
                                          const ContactRow *row) {
    Contact contact = {row->other, .relation = relation_of(row->choices)};
    if (contact.relation == RELATION_FRIEND && !row->invisible) {
        const Presence presence = presence_of(community, row->other.key);
        const CommunityConnection *server = server_of(community, presence);
        contact.presence.state = presence.state;
        if (server != NULL && access_to(community, server, viewer) != JOIN_REFUSED) {
            contact.presence.server = server->key;
            text_copy(contact.server_name, sizeof contact.server_name,
                      server->listing->description.info.name);
        }
    }
    return (CommunityMessage){COMMUNITY_CONTACT, .contact = contact};
}

static void push_row(Community *community, PublicKey viewer, const ContactRow *row) {
    const CommunityMessage message = presence_contact_message(community, viewer, row);
    community_push(community, viewer, &message);
}

void presence_push_contact(Community *community, PublicKey viewer, PublicKey other) {
    if (community_can_push(community, viewer)) {
        const ContactRow row = stored_contact(community->store, viewer, other);
        push_row(community, viewer, &row);
    }
}

static void push_to_friends(Community *community, PublicKey player, const AccountInfo *account) {
    ContactRow as_friend = {{.key = player}, account->invisible, {CHOICE_ASKED, CHOICE_ASKED}};
    text_copy(as_friend.other.name, sizeof as_friend.other.name, account->name);
    const ContactRows rows = stored_contacts(community->store, player);
    for (const ContactRow *row = rows.items; row < rows.items + rows.count; row++) {
        if (relation_of(row->choices) == RELATION_FRIEND &&
            community_can_push(community, row->other.key)) {
            push_row(community, row->other.key, &as_friend);
        }
    }
    free(rows.items);
}

void presence_push_to_friends(Community *community, PublicKey player) {
    const AccountInfo account = stored_account(community->store, player);
    push_to_friends(community, player, &account);
}

// Even a message that says "offline" again would show that an invisible player is there.
static void push_unless_invisible(Community *community, PublicKey player) {
    const AccountInfo account = stored_account(community->store, player);
    if (account.registered && !account.invisible) {
        push_to_friends(community, player, &account);
    }
}

void presence_push_change(Community *community, PublicKey player, Presence before) {
    const Presence after = presence_of(community, player);
    if (after.state != before.state || !keys_equal(after.server, before.server)) {
        push_unless_invisible(community, player);
    }
}

void presence_push_players_on(Community *community, PublicKey server) {
    for (int32_t i = 0; i < community->connections.count; i++) {
        const CommunityConnection *player = community->connections.items[i].connection;
        if (player->presence.state == PRESENCE_PLAYING &&
            keys_equal(player->presence.server, server)) {
            push_unless_invisible(community, player->key);
        }
    }
}

void presence_push_hosted_by(Community *community, PublicKey viewer, PublicKey owner) {
    if (!community_can_push(community, viewer)) {
        return;
    }
    const ContactRows rows = stored_contacts(community->store, viewer);
    for (const ContactRow *row = rows.items; row < rows.items + rows.count; row++) {
        const CommunityConnection *server =
            server_of(community, presence_of(community, row->other.key));
        if (server != NULL && keys_equal(server->listing->owner.key, owner) &&
            relation_of(row->choices) == RELATION_FRIEND && !row->invisible &&
            !keys_equal(row->other.key, owner)) {
            push_row(community, viewer, row);
        }
    }
    free(rows.items);
}

bool handle_set_presence(const Request *request) {
    const Presence before = presence_of(request->community, request->from->key);
    request->from->presence = request->message->presence;
    request->from->presence_set_at = request->community->now;
    presence_push_change(request->community, request->from->key, before);
    return true;
}

bool handle_invite(const Request *request) {
    Community *community = request->community;
    const Invite *invite = &request->message->invite;
    const ContactRow to = stored_contact(community->store, request->from->key, invite->to);
    const CommunityConnection *server =
        connection_table_find_server(&community->connections, invite->server);
    if (relation_of(to.choices) != RELATION_FRIEND) {
        return community_refuse(request->result, REFUSAL_NOT_FOUND,
                                "only friends can be invited: send a friend request first");
    }
    if (server == NULL || access_to(community, server, request->from->key) == JOIN_REFUSED) {
        return community_refuse(
            request->result, REFUSAL_NOT_FOUND,
            "this game is not listed on the community: ask its host to list it");
    }
    if (to.invisible || presence_of(community, invite->to).state == PRESENCE_OFFLINE) {
        return community_refuse(request->result, REFUSAL_NOT_FOUND,
                                "%s is offline: invite them later", to.other.name);
    }
    if (access_to(community, server, invite->to) == JOIN_REFUSED) {
        return community_refuse(request->result, REFUSAL_OTHER,
                                "%s cannot join this game: ask its host to add them as a friend",
                                to.other.name);
    }
    Invitation invitation = {.from.key = request->from->key, .server = server->key};
    text_copy(invitation.from.name, sizeof invitation.from.name, request->account.name);
    text_copy(invitation.server_name, sizeof invitation.server_name,
              server->listing->description.info.name);
    community_push(community, invite->to,
                   &(CommunityMessage){COMMUNITY_INVITATION, .invitation = invitation});
    return true;
}
