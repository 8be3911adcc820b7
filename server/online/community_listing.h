// Keeps a game server in a community's list, and reachable through that community's relay. It dials
// again whenever the connection ends. What happens goes to the log.
#pragma once

#include "shared/net/community/community_message.h"
#include "shared/net/transport/net_thread.h"

typedef struct CommunityListing CommunityListing;

// What the host has chosen.
typedef struct {
    char community[ADDRESS_TEXT_SIZE]; // "HOST" or "HOST:PORT"
    PublicKey community_key;           // if zero, the key is pinned at first use
    Visibility visibility;
    Hosting hosting;
    Identity owner; // needed for a home, and to be visible to friends; otherwise zero
    bool hides_address;
} ListingChoice;

// The server that is listed.
typedef struct {
    Identity identity;
    NetThread *net;       // borrowed
    const char *pin_file; // must outlive the listing; NULL to keep no pin
    // For marking registered names. The first gives a player whose account is not known yet.
    bool (*next_unknown_player)(void *context, PublicKey *key);
    void (*set_account_name)(void *context, PublicKey key, const char *name);
    void *context;
} ListedGame;

typedef struct {
    enum { LISTING_OFF, LISTING_CONNECTING, LISTING_LISTED, LISTING_FAILED } state;
    char reason[256]; // why it has failed; it goes on trying
} ListingStatus;

CommunityListing *community_listing_create(const ListingChoice *choice, const ListedGame *game);

// Takes NULL. As with a RelayClient, a tunnel stays open unless it was closed first.
void community_listing_destroy(CommunityListing *listing);
void community_listing_close_tunnel(CommunityListing *listing);

// False if that is another community, which takes a new listing. An empty one takes the server off
// the list, and those who are playing through the relay stay.
bool community_listing_change(CommunityListing *listing, const ListingChoice *choice);

// Call it in every tick. It never waits.
void community_listing_update(CommunityListing *listing, const ServerInfo *info, Seconds now);

ListingStatus community_listing_status(const CommunityListing *listing);
