// The length of a ban or a mute, as people type it: 90, 2h, 1.5 hours, 3d, forever.
#pragma once

#include "shared/base/error.h"

// Takes it off the front of `*line`. If there is none, both stay as they are. What only looks
// like one is an error, since it would otherwise be read as the reason.
bool duration_take_minutes(const char **line, int64_t *minutes, Error *error);
