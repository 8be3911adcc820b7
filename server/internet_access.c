#include "server/internet_access.h"

#include "shared/base/file.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/relay_client.h"

struct InternetAccess {
    Server *server;
    RelayClient *relays[MAX_RELAYS];
    int32_t relay_count;
    char pin_file[PATH_SIZE];
    ListedGame game;
    CommunityListing *listing; // NULL if it is not listed

    Mutex *lock; // guards the rest
    ListingChoice choice;
    bool has_new_choice;
    ListingStatus status;
};

bool listing_choice_from_config(const ServerConfig *config, ListingChoice *choice, Error *error) {
    const char *owner_file = config->start.friends_of;
    *choice = (ListingChoice){.community_key = config->start.community_key,
                              .visibility =
                                  owner_file[0] != '\0' ? VISIBLE_TO_FRIENDS : VISIBLE_TO_EVERYONE,
                              .hosting = HOSTING_DEDICATED,
                              .hides_address = config->start.relays.text[0] != '\0'};
    text_copy(choice->community, sizeof choice->community, config->start.community);
    return owner_file[0] == '\0' ||
           ((choice->community[0] != '\0' || FAIL(error, "friends-of needs a community")) &&
            (file_exists(owner_file) ||
             FAIL(error, "friends-of: there is no file %s", owner_file)) &&
            identity_load(owner_file, &choice->owner, error));
}

static bool next_unknown_player(void *server, PublicKey *key) {
    return server_next_unknown_player(server, key);
}

static void set_account_name(void *server, PublicKey key, const char *name) {
    server_set_account_name(server, key, name);
}

InternetAccess *internet_access_create(const ServerConfig *config, const Identity *identity,
                                       NetThread *net, Server *server) {
    InternetAccess *access = NEW(InternetAccess);
    access->server = server;
    FOR_EACH_NAME (address, config->start.relays) {
        access->relays[access->relay_count++] = relay_client_create(&(RelayClientSetup){
            address, config->start.relay_password, .identity = *identity, .server = net});
    }
    const char *folder = config->start.data_folder;
    text_append(access->pin_file, sizeof access->pin_file, "%s/known-servers.json", folder);
    access->game = (ListedGame){
        *identity,        net,   folder[0] != '\0' ? access->pin_file : NULL, next_unknown_player,
        set_account_name, server};
    access->lock = mutex_create();
    return access;
}

void internet_access_destroy(InternetAccess *access) {
    community_listing_destroy(access->listing);
    for (int32_t i = 0; i < access->relay_count; i++) {
        relay_client_destroy(access->relays[i]);
    }
    mutex_destroy(access->lock);
    free(access);
}

static void apply_choice(InternetAccess *access, const ListingChoice *choice) {
    if (access->listing != NULL && community_listing_change(access->listing, choice)) {
        return;
    }
    if (access->listing != NULL) {
        community_listing_close_tunnel(access->listing);
    }
    community_listing_destroy(access->listing);
    access->listing =
        choice->community[0] != '\0' ? community_listing_create(choice, &access->game) : NULL;
}

void internet_access_update(InternetAccess *access, Seconds now) {
    for (int32_t i = 0; i < access->relay_count; i++) {
        relay_client_update(access->relays[i], now);
    }
    mutex_lock(access->lock);
    if (access->has_new_choice) {
        access->has_new_choice = false;
        apply_choice(access, &access->choice);
    }
    if (access->listing != NULL) {
        const ServerInfo info = server_info(access->server);
        community_listing_update(access->listing, &info, now);
        access->status = community_listing_status(access->listing);
    }
    mutex_unlock(access->lock);
}

void internet_access_set_listing(InternetAccess *access, const ListingChoice *choice) {
    mutex_lock(access->lock);
    access->choice = *choice;
    access->has_new_choice = true;
    access->status =
        (ListingStatus){.state = choice->community[0] != '\0' ? LISTING_CONNECTING : LISTING_OFF};
    mutex_unlock(access->lock);
}

ListingStatus internet_access_listing_status(InternetAccess *access) {
    mutex_lock(access->lock);
    const ListingStatus status = access->status;
    mutex_unlock(access->lock);
    return status;
}
