// Searching, filtering and sorting a community's server list.
#pragma once

#include "client/model/community/community_model.h"

typedef enum { SORT_BY_PEOPLE, SORT_BY_NAME, SORT_BY_MAP, SORT_BY_MODE, SORT_COUNT } ServerSort;

// A zeroed one lets every server through.
typedef struct {
    char words[TITLE_SIZE];      // each must be in the name, the map, the mode or the host's name
    char mode[LISTED_MODE_SIZE]; // empty for any
    bool has_people, has_room, has_no_password, has_friends;
    ServerSort sort;
} ServerSearch;

// Without its bots.
int32_t listed_server_people(const ListedServer *server);

bool contact_plays_on(const Contact *contact, PublicKey server);

// Gives the indices of the model's servers that pass, in order, and returns how many. Those that
// run another version of the game come last.
int32_t server_search_run(const ServerSearch *search, const CommunityModel *model,
                          int32_t found[MAX_LISTED_SERVERS]);

// The one server with that key or name. A name may be in any letter case, unless that fits several.
const ListedServer *listed_servers_find(const ListedServers *servers, const char *name_or_key,
                                        Error *error);
