#include "server/community/access.h"

Relation relation_of(ContactChoices choices) {
    const bool was_asked = choices.theirs == CHOICE_ASKED;
    return choices.mine == CHOICE_BLOCKED ? RELATION_BLOCKED
           : choices.mine == CHOICE_ASKED ? (was_asked ? RELATION_FRIEND : RELATION_REQUEST_SENT)
           : was_asked                    ? RELATION_REQUEST_RECEIVED
                                          : RELATION_NONE;
}

static bool is_address_public(const Listing *listing) {
    return listing->description.hosting == HOSTING_DEDICATED && !listing->hides_address;
}

JoinAccess access_given(const Listing *listing, PublicKey player, ContactChoices with_owner) {
    const bool is_owner = !key_is_zero(player) && keys_equal(player, listing->owner.key);
    if (is_owner || relation_of(with_owner) == RELATION_FRIEND) {
        return listing->hides_address ? JOIN_BY_RELAY : JOIN_DIRECTLY;
    }
    if (with_owner.theirs == CHOICE_BLOCKED ||
        listing->description.visibility != VISIBLE_TO_EVERYONE) {
        return JOIN_REFUSED;
    }
    return is_address_public(listing) ? JOIN_DIRECTLY : JOIN_BY_RELAY;
}

JoinAccess access_to(Community *community, const CommunityConnection *server, PublicKey player) {
    if (server == NULL) {
        return JOIN_REFUSED;
    }
    const PublicKey owner = server->listing->owner.key;
    const ContactChoices choices = key_is_zero(owner)
                                       ? (ContactChoices){CHOICE_NONE, CHOICE_NONE}
                                       : stored_contact(community->store, player, owner).choices;
    return community_store_has_failed(community->store)
               ? JOIN_REFUSED
               : access_given(server->listing, player, choices);
}

Address access_listed_address(const CommunityConnection *server) {
    return is_address_public(server->listing) && server->listing->port != 0
               ? (Address){server->address.host, server->listing->port}
               : (Address){0};
}
