// An error as a player should read it. The log has the exact text.
#pragma once

#include "shared/base/error.h"

// Cuts each absolute path down to its file's name, which follows that of its skin or mod if it is
// part of one, and replaces the system's and the protocol's terms with everyday words.
// People's text stays as typed: the reason for a kick or a ban, and a name in double quotes.
Error plain_error(const char *text);
