// The game's side of a community. It keeps a session open with the one in the preferences, under
// the active key, and contacts nobody while there is none. It tells friends where the player is,
// lists a hosted game, and signs in and out.
#pragma once

#include "client/app/active_session.h"
#include "client/app/community_link.h"
#include "client/model/community/community_session.h"
#include "client/screens/online_info.h"
#include "client/ui/toasts.h"

typedef struct CommunityClient CommunityClient;

// All is borrowed.
typedef struct {
    const CommunityLinkType *link_type;
    UserData *user_data; // signing in and out changes its key
    Prefs *prefs;
    PrefsFile *prefs_file; // may be NULL
    bool threaded;
} CommunityClientSetup;

CommunityClient *community_client_create(const CommunityClientSetup *setup);
void community_client_destroy(CommunityClient *client); // takes NULL

// Does nothing for an action that is not about the community.
void community_client_apply(CommunityClient *client, const AppAction *action, Seconds now);

// Call in each frame's Events. The result lasts until the next call.
OnlineInfo community_client_update(CommunityClient *client, ActiveSession *active, Toasts *toasts,
                                   Seconds now);
