// The client's side of racing: each seat's lap timer and ghosts, and the runs that the server
// sends.
#pragma once

#include "client/model/race/seat_race.h"
#include "client/storage/prefs.h"

typedef struct RaceSession RaceSession;

// Everything is borrowed, and must outlive the result.
typedef struct {
    Session *session;
    RunLibrary *library;                  // with NULL, runs are kept only in memory
    const GhostPrefs *prefs;              // read every frame
    bool threaded;                        // runs are loaded on a worker
    const char *hosted_map, *data_folder; // as in AuthorRunQuery
} RaceSessionSetup;

// Create it before the session's first update.
RaceSession *race_session_create(const RaceSessionSetup *setup);
void race_session_destroy(RaceSession *race);

// Call the first each frame, after session_update. Then call the second for each visible seat.
void race_session_update(RaceSession *race, Seconds now);
void race_session_move_ghosts(RaceSession *race, int32_t seat);

// NULL unless the seat is in a race. `race` may be NULL.
const Racer *race_session_racer(const RaceSession *race, int32_t seat);

// Handles the argument of /ghost. False if it should go to the server instead.
bool race_session_command_ghost(RaceSession *race, const char *argument);

// Zero unless the seat is in a race.
RacerMedals race_session_medals(const RaceSession *race, int32_t seat);

// Races every seat against that medal's ghost, in place of another medal's, until the map changes.
void race_session_choose_medal_ghost(RaceSession *race, Medal medal);

// The ghosts that /ghost has added.
int32_t race_session_invited_count(const RaceSession *race);
void race_session_dismiss_invited(RaceSession *race);
