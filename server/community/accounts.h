// Accounts: their names, sign-in codes and sealed settings.
#pragma once

#include "server/community/community_state.h"

// For the console too. Each tells everyone concerned, and returns as a RequestHandler does.
bool account_rename(Community *community, PublicKey key, const char *name, CommunityResult *result);
bool account_delete(Community *community, PublicKey key);

RequestHandler handle_hello, handle_register, handle_rename, handle_delete_account,
    handle_set_invisible, handle_store_code, handle_revoke_code, handle_look_up_code,
    handle_get_settings;

// For a connection whose `upload` is complete.
RequestHandler handle_put_settings;
