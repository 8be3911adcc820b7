// A player's session with one community, across reconnections: it fills the model, and carries out
// the player's requests. It has no socket, clock or screen: events and times are passed in.
#pragma once

#include "client/model/community/community_model.h"
#include "client/storage/prefs_file.h"

typedef struct CommunitySession CommunitySession;

// All but the address must outlive the session.
typedef struct {
    const char *address;
    Identity identity; // the same as the connection's
    PacketSink sink;
    const char *pin_file; // may be NULL
    bool threaded;        // that file is read on a worker

    PrefsFile *prefs_file; // NULL to sync no settings
    const Prefs *prefs;
    bool is_signed_in; // as in SettingsMerge
} CommunitySessionSetup;

CommunitySession *community_session_create(const CommunitySessionSetup *setup);
void community_session_destroy(CommunitySession *session); // takes NULL

// It lasts as long as the session.
const CommunityModel *community_session_model(const CommunitySession *session);

// A TransportHandler, whose context is the session.
DecodeResult community_session_receive(void *context, const TransportEvent *event);

// Call once a frame, after the events.
void community_session_update(CommunitySession *session, Seconds now);

// Takes the oldest line of news for the player, if there is one.
bool community_session_take_notice(CommunitySession *session, char text[CHAT_SIZE]);

// Friends are told once it has changed. Until the first call, the player is offline to them.
void community_session_set_presence(CommunitySession *session, Presence presence);

// --- Player actions

// Agrees to the model's `untrusted_key`.
void community_session_trust(CommunitySession *session, PublicKey key);

// Fetches the server list as soon as the community is online.
void community_session_list_servers(CommunitySession *session);

// It becomes the model's `request`. For COMMUNITY_STORE_CODE the session makes the code.
void community_session_request(CommunitySession *session, const CommunityMessage *request,
                               Seconds now);

// Stops waiting for that request. The community may still carry it out, but no sign-in follows.
void community_session_cancel(CommunitySession *session);

// Asks for the key that a typed code opens, which community_session_take_account_key then gives.
void community_session_look_up_code(CommunitySession *session, const char *typed, Seconds now);
bool community_session_take_account_key(CommunitySession *session, Identity *account);

void community_session_dismiss_invitation(CommunitySession *session, PublicKey from);
