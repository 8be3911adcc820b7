// The end of a connection: its server leaves the list, and friends are told.
#pragma once

#include "server/community/community_state.h"

// Both free the connection. The first is for one that the transport has reported as ended.
void disconnect_ended(Community *community, CommunityConnection *connection);
void disconnect_with_reason(Community *community, CommunityConnection *connection, Refusal refusal,
                            const char *reason);
