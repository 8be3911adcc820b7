// A run's input log as JSON. Each change is a line of text: the step, the player, and then either
// the members of the input that differ ("37 0 aim=2048 hook.held=1") or a command ("90 3
// restart=0").
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

// For both, the start and the arrivals must be in the run already.
cJSON *input_log_to_json(const Run *run);
bool input_log_from_json(const cJSON *list, Run *run, Error *error);
