// Race attempts: records each, reports its splits, has it verified, and sends it to its runner.
#pragma once

#include "server/race/race_service.h"

// Call these two around any change of the map or the tunings.
void attempts_stop(RaceService *race);
void attempts_start(RaceService *race);

// Acts on the verifier's results. With `wait`, on those of all attempts that have ended.
void attempts_handle_results(const RaceService *race, bool wait);
