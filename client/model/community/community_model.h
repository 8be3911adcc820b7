// What the menus may know about the player's community. A zeroed one stands for none.
#pragma once

#include "shared/base/memory.h"
#include "shared/net/community/community_message.h"

enum { MAX_INVITATIONS = 8 };

typedef enum {
    STATUS_NO_COMMUNITY,
    STATUS_CONNECTING,
    STATUS_UNREACHABLE, // the game goes on trying
    STATUS_UNTRUSTED,   // its key is not the pinned one, so nothing is sent to it
    STATUS_ONLINE,
} CommunityStatus;

typedef enum { PROGRESS_NONE, PROGRESS_WAITING, PROGRESS_DONE, PROGRESS_FAILED } ProgressState;

typedef struct {
    ProgressState state;
    char reason[REASON_SIZE]; // why it failed, and what to do
} Progress;

// The last thing that the player has asked for.
typedef struct {
    CommunityMessage message;
    Seconds made_at;
    Progress progress;
    SignInCode code; // of COMMUNITY_STORE_CODE and COMMUNITY_LOOK_UP_CODE
} PlayerRequest;

typedef struct {
    Invitation invitation;
    Seconds received_at;
} ReceivedInvitation;

typedef LIST(ListedServer) ListedServers;

typedef struct {
    CommunityStatus status;
    char address[ADDRESS_TEXT_SIZE];
    char reason[REASON_SIZE]; // why it is unreachable or untrusted
    PublicKey key;            // the trusted one; zero until there is one
    PublicKey untrusted_key;

    // While the community is unreachable, these two are as it last gave them, with nobody online.
    AccountInfo account;
    LIST(Contact) contacts; // those who can be joined, then by presence, then by name

    ReceivedInvitation invitations[MAX_INVITATIONS]; // the newest first
    int32_t invitation_count;

    ListedServers servers;
    uint32_t servers_revision; // rises with each new list
    Progress server_list;

    PlayerRequest request;
    Progress sync; // of the settings
} CommunityModel;

void progress_set(Progress *progress, ProgressState state, const char *reason);

void community_model_release(CommunityModel *model);

// NULL if that key is no contact.
const Contact *community_find_contact(const CommunityModel *model, PublicKey key);
Relation community_relation(const CommunityModel *model, PublicKey key);

static inline bool contact_can_be_joined(const Contact *contact) {
    return contact->relation == RELATION_FRIEND && contact->presence.state == PRESENCE_PLAYING &&
           !key_is_zero(contact->presence.server);
}

// Adds, replaces or removes it. One beyond a community's limits is ignored.
void community_set_contact(CommunityModel *model, const Contact *contact);
void community_clear_presence(CommunityModel *model);

// It replaces an earlier one from the same friend.
void community_add_invitation(CommunityModel *model, const Invitation *invitation, Seconds now);
void community_remove_invitation(CommunityModel *model, PublicKey from);

// Orders names as a list shows them: by their bytes, with ASCII letters in either case alike.
int compare_names(const char *a, const char *b);
