// How players outside the LAN reach a server: through its relays, and through a community's list.
// Without either it contacts nobody.
#pragma once

#include "server/online/community_listing.h"
#include "server/server.h"

typedef struct InternetAccess InternetAccess;

// Its `community` is empty if the config names none.
bool listing_choice_from_config(const ServerConfig *config, ListingChoice *choice, Error *error);

// Borrows the last two, which only internet_access_update uses.
InternetAccess *internet_access_create(const ServerConfig *config, const Identity *identity,
                                       NetThread *net, Server *server);
void internet_access_destroy(InternetAccess *access);

// Call it after every tick. It never waits.
void internet_access_update(InternetAccess *access, Seconds now);

// Both are for any thread. With an empty `community`, it is not listed.
void internet_access_set_listing(InternetAccess *access, const ListingChoice *choice);
ListingStatus internet_access_listing_status(InternetAccess *access);
