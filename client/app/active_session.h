// One stay on a server: the link to it, the session and the match on that link and, when hosting,
// the server.
#pragma once

#include "client/app/session_log.h"
#include "client/screens/menu/menu.h"
#include "client/storage/user_data.h"
#include "client/view/sound/sound_view.h"
#include "shared/net/protocol/message_link.h"

// A zeroed one is no visit. Any other must stay put.
typedef struct {
    JoinRequest request;
    ServerRunner *host; // NULL when the server is someone else's
    bool on_lan;

    // From active_session_connect on:
    MessageLink *link;
    DemoIo *demos; // NULL without a data folder
    Session *session;
    LocalMatch *match;
    SoundView *sound_view;
    SessionLog report;
} ActiveSession;

// Starts the player's own server, for the LAN or for loopback alone, and writes the invitation to
// it. Fails on a missing or broken map.
bool active_session_host(ActiveSession *active, const ServerConfig *wanted, bool on_lan,
                         const UserData *user_data, Error *error);

// Follows the invitation; any failure shows later, in the session's model. The setup needs no
// session. What it is given must outlive the visit.
void active_session_connect(ActiveSession *active, const UserData *user_data, LocalMatchSetup setup,
                            Audio *audio);

bool active_session_is_playing(const ActiveSession *active);

// The part of active_session_end that needs the frame thread. It does not wait.
void active_session_leave(ActiveSession *active);

// Says goodbye, waits for the network and the disk, and leaves a zeroed one. After
// active_session_leave it may be called on a copy, from any thread.
void active_session_end(ActiveSession *active);
