// What pages know about play over the internet.
#pragma once

#include "client/model/community/community_model.h"

typedef struct {
    const CommunityModel *community; // never NULL
    bool is_signed_in;               // with a code, so the active key is not this computer's own
    Progress listing;                // of the game that the player hosts
} OnlineInfo;
