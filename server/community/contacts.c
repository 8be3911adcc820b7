#include "server/community/contacts.h"

#include "server/community/access.h"
#include "server/community/presence.h"

enum { MAX_REQUESTS_FROM_ONE_ADDRESS = MAX_FRIEND_REQUESTS / 4 };

static ContactChoices swapped(ContactChoices choices) {
    return (ContactChoices){choices.theirs, choices.mine};
}

// Nobody can change another's block, or make a request in their name.
static ContactChoices apply(ContactAction action, ContactChoices before) {
    const ContactChoice without_request =
        before.theirs == CHOICE_ASKED ? CHOICE_NONE : before.theirs;
    const ContactChoices cleared = {CHOICE_NONE, without_request};
    switch (action) {
    case CONTACT_REQUEST:
    case CONTACT_ACCEPT:
        return (ContactChoices){CHOICE_ASKED, before.theirs};
    case CONTACT_DECLINE:
        return before.mine == CHOICE_NONE ? cleared : before;
    case CONTACT_REMOVE:
        return before.mine == CHOICE_ASKED ? cleared : before;
    case CONTACT_BLOCK:
        return (ContactChoices){CHOICE_BLOCKED, without_request};
    case CONTACT_UNBLOCK:
        return before.mine == CHOICE_BLOCKED ? cleared : before;
    }
    return before;
}

static bool check_request(const Request *request, const ContactRow *row) {
    const bool accepts = row->choices.theirs == CHOICE_ASKED;
    if (row->other.name[0] == '\0') {
        return community_refuse(
            request->result, REFUSAL_NOT_FOUND,
            "that player has no account on this community: ask them to join it");
    }
    if (row->choices.mine == CHOICE_BLOCKED) {
        return community_refuse(request->result, REFUSAL_OTHER,
                                "you have blocked %s: unblock them first", row->other.name);
    }
    if (request->message->change.action == CONTACT_ACCEPT && !accepts) {
        return community_refuse(request->result, REFUSAL_NOT_FOUND,
                                "there is no request from %s any more: send them one",
                                row->other.name);
    }
    if (accepts || row->choices.mine == CHOICE_ASKED) {
        return true;
    }
    const ContactCounts counts =
        stored_contact_counts(request->community->store, row->other.key, request->from->key);
    return (counts.requests < MAX_FRIEND_REQUESTS &&
            counts.requests_from_same_address < MAX_REQUESTS_FROM_ONE_ADDRESS) ||
           community_refuse(request->result, REFUSAL_LIMIT,
                            "%s has too many requests waiting: ask them to add you",
                            row->other.name);
}

static bool check_room(const Request *request) {
    const PublicKey key = request->from->key;
    return stored_contact_counts(request->community->store, key, key).choices < MAX_CONTACTS ||
           community_refuse(
               request->result, REFUSAL_LIMIT,
               "you have %d friends, requests and blocks, which is the most: remove some",
               MAX_CONTACTS);
}

static bool find_other(const Request *request, PublicKey *other) {
    const NamedKey *player = &request->message->change.player;
    if (key_is_zero(player->key)) {
        const NamedKey *named =
            name_index_find(&request->community->names, player->name, (PublicKey){0});
        if (named == NULL) {
            return community_refuse(request->result, REFUSAL_NOT_FOUND,
                                    "nobody on this community is called %s: check the spelling",
                                    player->name);
        }
        player = named;
    }
    *other = player->key;
    return !keys_equal(*other, request->from->key) ||
           community_refuse(request->result, REFUSAL_OTHER,
                            "that is your own account: name another player");
}

static void push_change(Community *community, PublicKey viewer, PublicKey other,
                        ContactChoices before, ContactChoices after) {
    if (relation_of(before) != relation_of(after)) {
        presence_push_contact(community, viewer, other);
    }
    if ((relation_of(before) == RELATION_FRIEND) != (relation_of(after) == RELATION_FRIEND) ||
        (before.theirs == CHOICE_BLOCKED) != (after.theirs == CHOICE_BLOCKED)) {
        presence_push_hosted_by(community, viewer, other);
    }
}

bool handle_change_contact(const Request *request) {
    Community *community = request->community;
    const PublicKey key = request->from->key;
    const ContactAction action = request->message->change.action;
    PublicKey other = {0};
    if (!find_other(request, &other)) {
        return false;
    }
    const ContactRow row = stored_contact(community->store, key, other);
    const ContactChoices after = apply(action, row.choices);
    if (((action == CONTACT_REQUEST || action == CONTACT_ACCEPT) &&
         !check_request(request, &row)) ||
        (row.choices.mine == CHOICE_NONE && after.mine != CHOICE_NONE && !check_room(request)) ||
        !stored_contact_put(community->store, key, other, after)) {
        return false;
    }
    push_change(community, key, other, row.choices, after);
    push_change(community, other, key, swapped(row.choices), swapped(after));
    return true;
}
