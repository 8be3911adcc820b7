// The community's console. It answers in the log.
#pragma once

#include "server/community/community.h"

// Returns false if the command is to stop the community.
bool community_command(Community *community, const char *line);
