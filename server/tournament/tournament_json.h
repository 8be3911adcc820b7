// A tournament as JSON. docs/tournaments.md describes the format.
#pragma once

#include "server/tournament/tournament_record.h"
#include "shared/base/json.h"

cJSON *tournament_to_json(int64_t date, const TournamentView *view, const TournamentRecord *record);

// Results are entered as if they were being played, so a file cannot give an impossible bracket.
bool tournament_from_json(const cJSON *json, TournamentView *view, TournamentRecord *record,
                          int64_t *saved, Error *error);
