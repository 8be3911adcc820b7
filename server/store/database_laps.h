// The tables of race records. Call database_prepare first.
#pragma once

#include "server/store/rows.h"

typedef struct Database Database;

// Kept only if it is that key's best on its leaderboard. Earlier bests stay.
bool database_add_lap(Database *database, const LapRecord *record, Error *error);

// The first TOP_ROWS of each team size, for the leaderboard's map and tunings, smallest teams
// first.
bool database_read_laps(Database *database, LeaderboardKey board, LapRow rows[LAP_ROWS],
                        int32_t *count, Error *error);

// The run at that place of the leaderboard or, for place 0, the one on its map with that id. `file`
// stays empty if there is none.
bool database_read_ghost(Database *database, LeaderboardKey board, int32_t place, RunId id,
                         Bytes *file, Error *error);

// The same two for the other versions of the map of that name, which have the leaderboard's
// tunings. `version` counts them from 1, the one with the latest record first. An id is looked for
// in all.
bool database_read_old_laps(Database *database, LeaderboardKey board, const char *map,
                            int32_t version, OldLaps *old, Error *error);
bool database_read_old_ghost(Database *database, LeaderboardKey board, const char *map,
                             int32_t version, int32_t place, RunId id, Bytes *file, Error *error);
