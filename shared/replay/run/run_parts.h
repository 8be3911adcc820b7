// The pieces of a `.run` file, shared by the files that read and write it.
#pragma once

#include "shared/base/json.h"
#include "shared/replay/run/run.h"

// run_start_json.c
cJSON *recorded_players_to_json(const RecordedPlayers *entrants);
bool recorded_players_from_json(const cJSON *list, RecordedPlayers *entrants, Error *error);
cJSON *run_start_to_json(const RunStart *start);
bool run_start_from_json(const cJSON *json, RunStart *start, Error *error);

// input_log_json.c; the start and the arrivals must be in the run already
cJSON *input_log_to_json(const Run *run);
bool input_log_from_json(const cJSON *list, Run *run, Error *error);

// Any whole number that a double holds exactly.
bool json_whole(const cJSON *item, const char *name, int64_t low, int64_t high, int64_t *value,
                Error *error);
