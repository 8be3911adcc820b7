// The stage at a run's start. Members are stored by name, and those that are 0 are left out, so a
// build that has more or fewer of them still reads it.
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

cJSON *run_start_to_json(const RunStart *start);
bool run_start_from_json(const cJSON *json, RunStart *start, Error *error);

cJSON *recorded_players_to_json(const RecordedPlayers *players);
bool recorded_players_from_json(const cJSON *list, RecordedPlayers *players, Error *error);
