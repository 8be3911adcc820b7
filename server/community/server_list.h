// The server list: game servers' listings, and what each player is shown of them.
#pragma once

#include "server/community/community_state.h"

// As anyone who may join it is shown it, without the owner.
ListedServer server_list_entry(const CommunityConnection *server);

RequestHandler handle_list_me, handle_list_servers, handle_look_up_name;
