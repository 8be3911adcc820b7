// Feeds recorded arrivals and frames to the timeline, on its reference settings.
#pragma once

#include "shared/base/json.h"

// `file` is {"events": [{"arrive", "bodies"} or {"frame"}]}. Returns a row for each frame,
// [{"when", "restarts", "bodies"}]; release it with cJSON_Delete.
cJSON *timeline_run(const cJSON *file, Error *error);
