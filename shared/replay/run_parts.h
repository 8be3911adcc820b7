// The pieces of a `.run` file, shared by the files that read and write it.
#pragma once

#include "base/json.h"
#include "replay/run.h"

// run_start_json.c
cJSON *entrants_to_json(const Entrants *entrants);
bool entrants_from_json(const cJSON *list, Entrants *entrants, Error *error);
cJSON *run_start_to_json(const RunStart *start);
bool run_start_from_json(const cJSON *json, RunStart *start, Error *error);

// run_script_json.c; the start and the arrivals must be in the run already
cJSON *strokes_to_json(const Run *run);
bool strokes_from_json(const cJSON *list, Run *run, Error *error);

// Any whole number that a double holds exactly.
bool json_whole(const cJSON *item, const char *name, int64_t low, int64_t high, int64_t *value,
                Error *error);
