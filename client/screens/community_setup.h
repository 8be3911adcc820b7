// The card that leads a player onto a community: its address, the wait, a changed key, and a name.
#pragma once

#include "client/screens/page.h"

typedef enum {
    SETUP_NOT_SHOWN,
    SETUP_ADDRESS,
    SETUP_CONNECTING,
    SETUP_UNREACHABLE,
    SETUP_UNTRUSTED,
    SETUP_NAME,
    SETUP_DONE,
} SetupStep;

// Part of a page's state. A zeroed one is ready.
typedef struct {
    bool leaves_room; // set it if the page has more to show, or the card takes all of it
    SetupStep step;
    char address[SERVER_ADDRESS_SIZE], name[NAME_SIZE];
    Error address_error;
    bool was_typed; // the community's address, since the page opened
} CommunitySetupCard;

// Returns true if the community is online, and has an account if one is needed. Otherwise it cuts
// the card for the next step from the top of `body`.
bool community_setup(const PageContext *context, CommunitySetupCard *card, Rect *body,
                     bool needs_account);

// The account stays on the community, for when the player comes back.
void page_leave_community(const PageContext *context);
