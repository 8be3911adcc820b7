// The key that each server had when it was last met: {"version": 1, "servers": {"ADDRESS": "KEY"}}.
#pragma once

#include "net/identity.h"

// Whether the file has another key for that address. A file that cannot be read has none.
bool known_servers_disagree(const char *path, const char *address, PublicKey key, PublicKey *known);

// A failure is only logged, and a file that cannot be read is left as it is.
void known_servers_remember(const char *path, const char *address, PublicKey key);
