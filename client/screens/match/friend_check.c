#include "client/screens/match/friend_check.h"

#include "shared/base/name.h"

bool friends_have(Friends friends, PublicKey key) {
    return known_players_have(friends.marked, key) ||
           (friends.online != NULL &&
            community_relation(friends.online->community, key) == RELATION_FRIEND);
}

bool impersonates_friend(Friends friends, const char *name, PublicKey key) {
    bool is_alike = false;
    bool is_genuine = false;
    for (int32_t i = 0; i < friends.marked->count; i++) {
        const KnownPlayer *marked = &friends.marked->items[i];
        if (names_look_alike(marked->name, name)) {
            is_alike = true;
            is_genuine = is_genuine || keys_equal(marked->key, key);
        }
    }
    for (int32_t i = 0; friends.online != NULL && i < friends.online->community->contacts.count;
         i++) {
        const Contact *contact = &friends.online->community->contacts.items[i];
        if (contact->relation == RELATION_FRIEND && names_look_alike(contact->player.name, name)) {
            is_alike = true;
            is_genuine = is_genuine || keys_equal(contact->player.key, key);
        }
    }
    return is_alike && !is_genuine;
}
