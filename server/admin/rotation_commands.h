// The console command that shows and edits the rotation. The match goes on meanwhile.
#pragma once

#include "server/admin/console_context.h"

ConsoleAction console_rotation;

// The index in `rotation` of each map that the command lists. Returns how many. Without a rotation,
// that is the map being played.
int32_t rotation_list_indexes(const Rotation *rotation, const ServerConfig *config,
                              int32_t indexes[MAX_ROTATION]);
