// The messages between a community and the games and game servers that connect to it. All are
// reliable and in order. The handshake has proved the sender's key, so no message names its sender.
//
// A request carries any number that its sender likes, in `request`. The community answers it with
// the messages below, and last with one RESULT that has that number. A refused request has changed
// nothing, and one that succeeded is on the disk.
//
//   request          needs        before its RESULT
//   HELLO                         ACCOUNT, and a CONTACT for each. It starts the pushes, and says
//                                 who one is: send it first, and forget the old contacts
//   REGISTER                      ACCOUNT
//   RENAME           an account   ACCOUNT
//   DELETE_ACCOUNT   an account   ACCOUNT, which is not registered and so has no contacts
//   SET_INVISIBLE    an account   ACCOUNT
//   STORE_CODE       an account   ACCOUNT. It replaces the account's earlier code
//   REVOKE_CODE      an account   ACCOUNT
//   LOOK_UP_CODE                  SEALED_IDENTITY
//   CHANGE_CONTACT   an account   CONTACT, if it changed
//   SET_PRESENCE                  nothing. A connection is offline to friends until it sends one
//   INVITE           an account   nothing. The friend is pushed an INVITATION
//   GET_SETTINGS     an account   SETTINGS chunks: at least one, which is empty at revision 0
//   PUT_SETTINGS     an account   ACCOUNT. Only the last chunk is answered. The settings get the
//                                 revision after the one in the chunks, which must be the current
//   LIST_SERVERS                  a SERVER for each that this key may join
//   LIST_ME                       nothing. From a game server, and again whenever it changes. It
//                                 stays listed until the connection ends; a refusal changes nothing
//   LOOK_UP_NAME     a listing    NAME
//
// ACCOUNT and CONTACT go only to connections that have said HELLO: to all of the account's,
// whenever anything in them changes. GOODBYE may come at any time, and ends the connection.
//
// A request that is sent too often is refused with REFUSAL_TOO_FAST; docs/limits.md has the rates.
// SET_PRESENCE and LIST_ME may be sent once a second.
#pragma once

#include "shared/net/community/owner_proof.h"
#include "shared/net/community/sealed_settings.h"
#include "shared/net/community/sign_in_code.h"
#include "shared/net/discovery/server_info.h"
#include "shared/net/transport/transport_event.h"

enum {
    MAX_CONTACTS = 300,         // friends, requests sent and blocks, together
    MAX_FRIEND_REQUESTS = 200,  // that wait for one player's answer, besides those
    MAX_LISTED_SERVERS = 1000,  // on one community
    SETTINGS_CHUNK_SIZE = 1024, // all but the last are full
};

// The numbers are on the wire, so a new kind goes at the end of its group.
typedef enum {
    COMMUNITY_HELLO,
    COMMUNITY_REGISTER, // name
    COMMUNITY_RENAME,   // name
    COMMUNITY_DELETE_ACCOUNT,
    COMMUNITY_SET_INVISIBLE, // invisible
    COMMUNITY_STORE_CODE,    // code.lookup, code.sealed
    COMMUNITY_REVOKE_CODE,
    COMMUNITY_LOOK_UP_CODE,   // code.lookup
    COMMUNITY_CHANGE_CONTACT, // change
    COMMUNITY_SET_PRESENCE,   // presence
    COMMUNITY_INVITE,         // invite
    COMMUNITY_GET_SETTINGS,
    COMMUNITY_PUT_SETTINGS, // settings
    COMMUNITY_LIST_SERVERS,
    COMMUNITY_LIST_ME,      // listing
    COMMUNITY_LOOK_UP_NAME, // player.key
    COMMUNITY_REQUEST_COUNT,

    COMMUNITY_RESULT = 64,     // result
    COMMUNITY_ACCOUNT,         // account
    COMMUNITY_SEALED_IDENTITY, // code.sealed
    COMMUNITY_CONTACT,         // contact
    COMMUNITY_INVITATION,      // invitation
    COMMUNITY_SETTINGS,        // settings
    COMMUNITY_SERVER,          // server
    COMMUNITY_NAME,            // player, whose name is empty without an account
    COMMUNITY_GOODBYE,         // result

    // Not on the wire: community_message_from_event makes these.
    COMMUNITY_CONNECTED,    // connected
    COMMUNITY_DISCONNECTED, // result.reason
} CommunityMessageKind;

// For programs. People are shown the reason, which says what to do.
typedef enum {
    REFUSAL_NONE,
    REFUSAL_OTHER,
    REFUSAL_TOO_FAST,   // the same request may succeed later
    REFUSAL_STORAGE,    // likewise: the community cannot use its disk
    REFUSAL_LIMIT,      // something is full
    REFUSAL_NO_ACCOUNT, // register first
    REFUSAL_NAME,       // taken, or not a name
    REFUSAL_NOT_FOUND,  // no such player, code or server
    REFUSAL_STALE,      // get the settings, merge, and put them again
    REFUSAL_BANNED,
    REFUSAL_REPLACED, // a newer connection has listed the same server: do not dial again
    REFUSAL_COUNT
} Refusal;

typedef struct {
    Refusal refusal;
    char reason[REASON_SIZE]; // empty for REFUSAL_NONE
} CommunityResult;

typedef struct {
    bool registered; // the rest is zero otherwise
    char name[NAME_SIZE];
    bool invisible, has_code;
    int32_t settings_revision; // 0 until some are stored
} AccountInfo;

typedef struct {
    PublicKey key;
    char name[NAME_SIZE];
} NamedKey;

typedef enum {
    CONTACT_REQUEST, // if the other has asked too, it accepts
    CONTACT_ACCEPT,
    CONTACT_DECLINE,
    CONTACT_REMOVE, // a friend, or a request that one has sent
    CONTACT_BLOCK,  // the other is not told; by key, they need no account
    CONTACT_UNBLOCK,
} ContactAction;

typedef struct {
    ContactAction action;
    NamedKey player; // by name if the key is zero
} ContactChange;

typedef enum {
    RELATION_NONE, // take it off the list
    RELATION_FRIEND,
    RELATION_REQUEST_SENT,
    RELATION_REQUEST_RECEIVED,
    RELATION_BLOCKED,
} Relation;

typedef enum { PRESENCE_OFFLINE, PRESENCE_MENU, PRESENCE_PLAYING } PresenceState;

typedef struct {
    PresenceState state;
    PublicKey server; // while playing; may be zero
} Presence;

// Replaces what was known about that key.
typedef struct {
    NamedKey player; // a blocked key without an account has no name
    Relation relation;
    Presence presence; // offline unless a friend. It has the server only if the receiver may join
    char server_name[TITLE_SIZE]; // likewise
} Contact;

typedef struct {
    PublicKey to, server;
} Invite;

typedef struct {
    NamedKey from;
    PublicKey server;
    char server_name[TITLE_SIZE];
} Invitation;

// See settings_chunks.h.
typedef struct {
    int32_t revision;
    int32_t total, offset; // in bytes; they give the size of `data`
    uint8_t data[SETTINGS_CHUNK_SIZE];
} SettingsChunk;

static inline int32_t settings_chunk_size(const SettingsChunk *chunk) {
    return MIN(chunk->total - chunk->offset, SETTINGS_CHUNK_SIZE);
}

typedef enum { VISIBLE_TO_FRIENDS, VISIBLE_TO_EVERYONE } Visibility;
typedef enum { HOSTING_DEDICATED, HOSTING_HOME } Hosting; // home: from the game's menu

// What a server says about itself, and everyone who may join it is told.
typedef struct {
    ServerInfo info;  // its tags are not sent; each count is at most INT16_MAX
    int32_t protocol; // the game's
    Visibility visibility;
    Hosting hosting;
} ServerDescription;

typedef struct {
    ServerDescription description;
    uint16_t port;
    bool hides_address; // so it is reached through the relay only
    OwnerProof owner;   // needed for HOSTING_HOME and for VISIBLE_TO_FRIENDS
} Listing;

typedef struct {
    PublicKey key;
    ServerDescription description;
    Address address; // zero for a home, and for a server that hides it
    NamedKey owner;  // zero unless it is the receiver, or their friend and not invisible
} ListedServer;

typedef struct {
    CommunityMessageKind kind;
    uint16_t request; // in a request and its RESULT
    union {
        char name[NAME_SIZE];
        bool invisible;
        struct {
            CodeLookup lookup;
            SealedIdentity sealed;
        } code;
        ContactChange change;
        Presence presence;
        Invite invite;
        SettingsChunk settings;
        Listing listing;
        NamedKey player;
        CommunityResult result;
        AccountInfo account;
        Contact contact;
        Invitation invitation;
        ListedServer server;
        PeerInfo connected;
    };
} CommunityMessage;

static inline bool community_message_is_request(const CommunityMessage *message) {
    return message->kind < COMMUNITY_REQUEST_COUNT;
}

void community_message_encode(const CommunityMessage *message, Packet *packet);
void community_message_send(PacketSink sink, PeerId peer, const CommunityMessage *message);

// Checks every size and range, and makes each text valid UTF-8 on one line.
bool community_message_decode(const uint8_t *data, int32_t size, CommunityMessage *message);

DecodeResult community_message_from_event(const TransportEvent *event, CommunityMessage *message);
