// One connection to a server: the link, the session on it and, when hosting, the server itself.
#pragma once

#include "client/app/session_log.h"
#include "client/model/net/session.h"
#include "client/screens/app_action.h"
#include "client/storage/user_data.h"
#include "server/server_runner.h"
#include "shared/net/protocol/message_link.h"

// A zeroed one is none. Any other must not move.
typedef struct {
    JoinRequest request;
    ServerRunner *host; // NULL when the server is someone else's
    bool on_lan;
    bool varies_maps;
    char hosted_map[PATH_SIZE]; // as its config named it
    ListingChoice listing;      // as that server has it

    // From active_session_connect on:
    MessageLink *link;
    DemoIo *demos; // NULL without a data folder
    Session *session;
    SessionLog log;
} ActiveSession;

// Starts the player's own server, for the LAN or for loopback alone, and fills in the request
// to join it. Fails on a missing or broken map.
bool active_session_host(ActiveSession *active, const ServerConfig *wanted, bool on_lan,
                         const UserData *user_data, Error *error);

// Follows the request; any failure shows later, in the session's model. The user data must outlive
// the session.
void active_session_connect(ActiveSession *active, const UserData *user_data, const Prefs *prefs);

// Lists the player's own server on a community, or with a zeroed choice on none. Call it each
// frame.
ListingStatus active_session_list(ActiveSession *active, const ListingChoice *choice);

// Says goodbye, waits for the network and the disk, and leaves a zeroed one. It may be called on a
// copy, from any thread.
void active_session_end(ActiveSession *active);
