// What players are told about their contacts, and invitations.
#pragma once

#include "server/community/community_state.h"

// Of all the key's connections together, whether or not the account is invisible.
Presence presence_of(const Community *community, PublicKey key);

// `row` is one of the viewer's contacts.
CommunityMessage presence_contact_message(Community *community, PublicKey viewer,
                                          const ContactRow *row);

// Tells the viewer about that one contact.
void presence_push_contact(Community *community, PublicKey viewer, PublicKey other);

// Tells a player's friends, if the presence is no longer `before` and the player is not invisible.
void presence_push_change(Community *community, PublicKey player, Presence before);

// Tells them in any case.
void presence_push_to_friends(Community *community, PublicKey player);

// For the friends of everyone who plays there, after its name has changed or who may join it.
void presence_push_players_on(Community *community, PublicKey server);

// After the two players' relation has changed: the viewer's friends on the owner's servers.
void presence_push_hosted_by(Community *community, PublicKey viewer, PublicKey owner);

RequestHandler handle_set_presence, handle_invite;
