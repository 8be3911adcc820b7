// The key of an account that was signed in to with a code. It has a file of its own, in the format
// of identity.json, and is the active key for as long as that file exists. So identity.json is
// never touched, and signing in or out is one atomic step. Both wait for the disk.
#pragma once

#include "shared/base/path.h"
#include "shared/net/transport/identity.h"

// Of the two files, the one with the active key. Returns whether that is an account's.
bool account_key_locate(const char *folder, char path[PATH_SIZE]);

// Fails if another account is signed in to.
bool account_key_sign_in(const char *folder, const Identity *account, Error *error);

// Removes the account's key, and gives the machine's own. If that cannot be read, nothing changes.
bool account_key_sign_out(const char *folder, Identity *own, Error *error);
