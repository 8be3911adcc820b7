// Who is whose friend, and who may see and join a listed server.
#pragma once

#include "server/community/community_state.h"
#include "server/community/join_access.h"

// As the one whose choice is `mine` sees it. Being blocked does not show.
Relation relation_of(ContactChoices choices);

// `with_owner` is between the player and the server's owner.
JoinAccess access_given(const Listing *listing, PublicKey player, ContactChoices with_owner);

// `server` may be NULL.
JoinAccess access_to(Community *community, const CommunityConnection *server, PublicKey player);

// Zero unless anyone who may join may also know it.
Address access_listed_address(const CommunityConnection *server);
