// --list-servers and --join: a community's server list, fetched before any window opens.
#pragma once

#include "client/app/launch_options.h"
#include "client/storage/user_data.h"

// Both give up at `end`, if that comes before their own time limit.
ExitCode community_list_print(const LaunchOptions *options, Seconds end);

// Fills in the request for the one listed server with that name or key.
bool community_list_find(const char *community, const UserData *user_data, const char *name_or_key,
                         Seconds end, JoinRequest *request, Error *error);
