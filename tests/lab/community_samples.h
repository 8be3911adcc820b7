// One community message of each kind, in order, with every member in use.
#pragma once

#include "shared/net/community/community_message.h"

enum { COMMUNITY_SAMPLE_COUNT = COMMUNITY_REQUEST_COUNT + COMMUNITY_CONNECTED - COMMUNITY_RESULT };

void community_samples(CommunityMessage samples[COMMUNITY_SAMPLE_COUNT]);
